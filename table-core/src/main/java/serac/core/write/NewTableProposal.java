package serac.core.write;

/** A table that does not exist yet, and its first rows, which wait in scratch space. */
record NewTableProposal(
    Connection connection, TableIdentifier identifier, TableMetadata planned, StagedFiles files, Scratch scratch, Review review)
    implements Proposal {

  @Override
  public void commit(Progress progress) {
    FirstCommit first = new FirstCommit(connection, identifier, planned);
    files.place(first.table(), planned, progress, placed -> first.commit(placed.data()));
  }

  @Override
  public Optional<Change> inverse() {
    return Optional.of(new DropTable(OpenTable.names(identifier), false, connection.keepsFolders()));
  }

  @Override
  public void close() {
    scratch.close();
  }
}

package serac.core.scan;

/** What a plan does with a file. A skip counts under the first stage that can make it. */
public enum Verdict {
  SKIPPED_BY_PARTITION,
  SKIPPED_BY_COLUMN_STATS,
  SKIPPED_BY_INDEX,
  KEPT
}

package serac.core.statement;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import serac.core.change.Change;

class RowSyntaxTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "insert into db.t branch \"a b\" (`x`, y) values (TIMESTAMP '2022-02-28 09:15:30', 'it''s \\')|INSERT INTO db.t.`branch_a b` (x, y) values (TIMESTAMP_NTZ '2022-02-28 09:15:30', 'it\\'s \\\\')",
        "INSERT INTO db.t (SELECT 1)|",
        "INSERT OVERWRITE TABLE db.t VALUES (1)|",
        "UPDATE db.t u SET a.b = \"x y\" * -2, c = DEFAULT WHERE a <> 1 AND b >= 2|UPDATE db.t AS u SET a.b = `x y` * -2, c = DEFAULT WHERE a <> 1 AND b >= 2",
        "UPDATE db.t SET a = CASE WHEN b THEN [1, 2] END|",
        "DELETE FROM db.t WHERE a IN (1, 2)|DELETE FROM db.t WHERE a IN (1, 2)",
        "DELETE FROM db.t WHERE a / 2 = 1|",
        "DELETE FROM db.t WHERE a ** 2 = 1|",
        "DELETE FROM db.t WHERE log(a) = 1|",
        "MERGE INTO db.t a USING db.s b ON a.id = b.id WHEN NOT MATCHED BY SOURCE THEN DELETE WHEN NOT MATCHED BY TARGET THEN INSERT (x) VALUES (b.x) WHEN MATCHED AND b.x > 1 THEN UPDATE SET *|MERGE INTO db.t AS a USING db.s b ON a.id = b.id WHEN MATCHED AND b.x > 1 THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT (x) VALUES (b.x) WHEN NOT MATCHED BY SOURCE THEN DELETE",
        "MERGE INTO db.t USING db.s BRANCH b ON true WHEN NOT MATCHED THEN INSERT *|"
      })
  void aChangePrintsAsItParsesAndForSparkOnlyWhereItMeansTheSame(String statement, String spark) {
    Change change = Statements.parseChange(statement);
    assertThat(Statements.parseChange(change.toSql())).isEqualTo(change);
    assertThat(change.toSparkSql().map(text -> text.replace('\n', ' ')))
        .isEqualTo(Optional.ofNullable(spark));
  }
}

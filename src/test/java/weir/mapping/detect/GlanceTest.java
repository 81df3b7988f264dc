package weir.mapping.detect;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import weir.db.Database;
import weir.model.Count;
import weir.secrets.Secrets;
import weir.testing.TestDatabase;

class GlanceTest {
    @Test
    void aCountThatStoppedAtItsLimitIsNotExact() {
        // Each of nine values fills a few blocks of a large table, so that a sample of its blocks misses some.
        try (TestDatabase owner = TestDatabase.empty().execute("""
                        CREATE TABLE jobs (status text, payload text);
                        INSERT INTO jobs SELECT 'failed ' || n / 2100 FROM generate_series(0, 9 * 2100 - 1) n;
                        INSERT INTO jobs VALUES ('running');
                        ALTER TABLE jobs SET (fillfactor = 10);
                        INSERT INTO jobs SELECT 'done', repeat('x', 800) FROM generate_series(1, 3000);
                        CREATE INDEX ON jobs (status)""");
                Database database = Database.open(owner.owner())) {
            TableRanking survey = new TableRanking(database);

            Map<String, Count> counts = survey.examine(survey.choose("jobs").orElseThrow())
                    .glance("status", Secrets.USUAL)
                    .counts();

            assertThat(counts.values()).hasSize(11).anyMatch(count -> count.value() == 2000);
            assertThat(counts.values())
                    .filteredOn(Count::exact)
                    .extracting(Count::value)
                    .containsExactly(1L);
        }
    }
}

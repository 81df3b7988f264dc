package weir.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static weir.model.JobState.SCHEDULED;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.db.saved.Profile;
import weir.mapping.QueueConnection;
import weir.monitor.tracking.Lookups;
import weir.testing.TestDatabase;

class LookupsTest {
    @AutoClose
    private final TestDatabase database = TestDatabase.empty().execute("""
        CREATE TABLE jobs (id int PRIMARY KEY, lane text, status text);
        CREATE TABLE closed (name char(12));
        INSERT INTO jobs VALUES (1, 'it''s :a (?\\', 'new'), (2, 'other', 'new')""");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        j.lane = ANY (ARRAY(SELECT c.name::text FROM public.closed c))                 | 1
        j.lane = (select min(name) from public.closed where name <> ')')               | 1
        j.lane IN (SELECT c.name::text FROM public.closed c)                           | 0
        (SELECT count(*) FROM public.closed c WHERE c.name::text = j.lane) > 0         | 0
        (SELECT count(*) FROM public.closed WHERE name::text = lane) > 0               | 0""")
    void aSubqueryMeansTheSameWhetherOrNotItIsReadOnce(String held, int readOnce, @TempDir Path folder)
            throws IOException {
        Path mapping = Files.writeString(folder.resolve("jobs.json"), """
            {"version": 1, "name": "jobs", "jobs": {"table": "jobs", "states": {"queued": ["new"]},
             "columns": {"key": "id", "state": "status", "held_by": {"sql": "CASE WHEN %s THEN 'paused' END"}}}}""".formatted(held));
        QueueConnection connection =
                QueueConnection.open(Profile.of(database.reader()).withQueue(null, mapping.toString()));
        try (SteppedWatch watch = new SteppedWatch(database, connection)) {
            assertThat(Lookups.of(connection.database(), connection.queue().jobs())
                            .subqueries())
                    .hasSize(readOnce);
            assertThat(watch.counted().countOrZero(SCHEDULED)).isZero();

            database.execute("INSERT INTO closed SELECT lane FROM jobs WHERE id = 1");

            assertThat(watch.poll().countOrZero(SCHEDULED)).isEqualTo(1);
        }
    }
}

package weir.mapping;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;
import weir.db.saved.Profile;
import weir.jobs.search.JobSearch;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.resolve.MappedTable;
import weir.mapping.spec.MappingFiles;
import weir.model.JobState;
import weir.model.StuckBy;
import weir.model.UsageException;
import weir.scan.Progress;
import weir.testing.Cli;
import weir.testing.Presets;
import weir.testing.TestDatabase;

class MappingFileTest {
    /** As the first release wrote it, which every later one must read. */
    private static final String FILE = """
            {
              "version": 1,
              "name": "tasks",
              "jobs": {
                "table": "tasks",
                "time_zone": "Asia/Kathmandu",
                "where": "NOT j.hidden",
                "columns": {"key": "id", "state": "status", "enqueued_at": "created", "tenant": {"sql": "j.args ->> 'org'"}},
                "states": {"queued": ["0"], "running": ["1"], "done": ["2"]}
              },
              "stuck": {"since": "created", "after": "15m"},
              "search": "j.args ? {text}"
            }
            """;

    @AutoClose
    private static final TestDatabase TASKS = TestDatabase.empty().execute("""
            CREATE TABLE tasks (id int PRIMARY KEY, status smallint, created timestamp, hidden boolean, args jsonb);
            INSERT INTO tasks
            SELECT id, status, timezone('Asia/Kathmandu', now() - age::interval), hidden, args::jsonb
            FROM (VALUES (1, 0, '10 min', false, '{"org": "a;--\\\\", "urgent": true}'), (2, 0, '1 day', true, '{}'),
                         (3, 1, '5 min', false, '{}'), (4, 1, '20 min', false, '{}')) AS t (id, status, age, hidden, args)
            """);

    @TempDir
    Path home;

    @Test
    void readsATableAsAFileDescribesIt() throws IOException {
        try (QueueConnection connection = open(FILE)) {
            MappedQueue queue = connection.queue();

            assertThat(connection.origin()).isEqualTo(QueueConnection.Origin.FILE);
            assertThat(queue.capabilities().stuckBy()).isEqualTo(StuckBy.TIMEOUT);
            assertThat(keys(connection, queue.inState(JobState.QUEUED))).containsExactly("1");
            assertThat(keys(connection, queue.leaseExpired())).containsExactly("4");
            assertThat(JobSearch.find(connection, "urgent", true, Progress.NONE, _ -> {})
                            .hits())
                    .singleElement()
                    .satisfies(
                            hit -> assertThat(hit.job().secondsSince(hit.job().enqueuedAt()))
                                    .isBetween(600.0, 900.0));
        }
    }

    @Test
    void textInAFragmentStaysText() throws IOException {
        try (QueueConnection connection = open(FILE.replace("NOT j.hidden", "j.args ->> 'org' = 'a;--\\\\'"))) {
            assertThat(keys(connection, "true")).containsExactly("1");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            "columns"       | "colums"                                     | "colums"        | Did you mean "columns"?
            "enqueued_at"   | "enqueuedAt"                                 | jobs.columns    | Did you mean "enqueued_at"?
            "status"        | "stauts"                                     | columns.state   | Did you mean "status"?
            "running"       | "runing"                                     | jobs            | Did you mean "running"?
            "table": "tasks"| "table": "task"                              | no table        | Did you mean "tasks"?
            Asia/Kathmandu  | Asia/Kathmandoo                              | jobs            | Did you mean "Asia/Kathmandu"?
            "15m"           | "soon"                                       | stuck           | not a length of time
            "since": "created" | "since": "id"                             | id              | needs timestamp
            {text}          | {txt}                                        | search          | Did you mean "text"?
            j.hidden        | j.hiden                                      | jobs.where      | Did you mean "hidden"?
            NOT j.hidden    | j.id + 1                                     | jobs.where      | true or false
            NOT j.hidden    | j.id = = 1                                   | jobs.where      | syntax error
            ["2"]           | ["done"]                                     | jobs.states     | smallint
            NOT j.hidden    | true; COMMIT                                 | jobs.where      | semicolon
            NOT j.hidden    | true) OR (true                               | jobs.where      | closes a bracket
            NOT j.hidden    | true --                                      | jobs.where      | comment
            NOT j.hidden    | true /* */                                   | jobs.where      | comment
            NOT j.hidden    | 'a' = 'b                                     | jobs.where      | quote open
            NOT j.hidden    | $$a$$ = 'a'                                  | jobs.where      | character $
            NOT j.hidden    | j.id = :limit                                | jobs.where      | character :
            NOT j.hidden    | E'a' = 'a'                                   | jobs.where      | escaped string
            NOT j.hidden    | SET_CONFIG('transaction_read_only', NULL, true) = 'off' | jobs.where | set_config() is a volatile
            NOT j.hidden    | (0.1).pg_sleep IS NULL                       | jobs.where      | pg_sleep() is a volatile
            NOT j.hidden    | query_to_xml('SELECT 1', true, true, '') IS NULL | jobs.where  | volatile
            """)
    void aMistakeIsReportedWithItsPlace(String right, String wrong, String place, String fault) {
        assertThatThrownBy(() -> open(FILE.replace(right, wrong)).close())
                .isInstanceOf(UsageException.class)
                .hasMessageContainingAll(place, fault);
    }

    @ParameterizedTest
    @FieldSource("weir.mapping.spec.MappingFiles#PRESETS")
    void aSavedMappingReadsBackTheSame(String preset) {
        Path file = home.resolve("copy.json");
        MappingFiles.save(MappingFiles.named(preset), file);

        assertThat(MappingFiles.named(file.toString())).isEqualTo(MappingFiles.named(preset));
    }

    @Test
    void aVersionThatIsUnknownOrUnreadableIsReadOnly() {
        try (TestDatabase database = Presets.load("pg-boss").execute("UPDATE pgboss.version SET version = 99");
                QueueConnection newer = Presets.attach(database.owner(), null);
                QueueConnection barred = Presets.attach(
                        database.role("USAGE ON SCHEMA pgboss", "SELECT ON pgboss.job, pgboss.queue"), null)) {
            assertThat(newer.queue().notes()).anyMatch(note -> note.contains("version 99 of pg-boss's schema"));
            assertThat(newer.queue().readOnly()).isNotNull();
            assertThat(barred.queue().notes()).anyMatch(note -> note.contains("could not read which version"));
            assertThat(barred.queue().readOnly()).isNotNull();
        }
    }

    @Test
    void listsNamedQueuesOnTheCommandLine() {
        try (TestDatabase database = Presets.load("river")) {
            Cli listed = Cli.run(home, "queues", TestDatabase.url(database.owner()));

            assertThat(listed.out())
                    .containsPattern("emails +3 queued, the oldest for 1\\dm.*, 3 scheduled\\R+reports +2 queued");
        }
    }

    private QueueConnection open(String json) throws IOException {
        Path file = Files.writeString(home.resolve("mapping.json"), json);
        return QueueConnection.open(Profile.of(TASKS.owner()).withQueue(null, file.toString()));
    }

    private static List<String> keys(QueueConnection connection, String predicate) {
        MappedTable jobs = connection.queue().jobs();
        return connection
                .database()
                .read(transaction -> transaction
                        .query("SELECT " + jobs.keyText() + " FROM " + jobs.from() + " WHERE " + predicate)
                        .mapTo(String.class)
                        .list());
    }
}

package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.action.Operator;
import weir.action.rules.ActionTarget;
import weir.db.libpq.Source;
import weir.db.saved.Profile;
import weir.db.saved.SavedConnections;
import weir.service.OpenRequest;
import weir.store.AppFolders;
import weir.testing.Cli;
import weir.testing.TestDatabase;

class ExactTargetTest {
    @TempDir
    Path home;

    private TestDatabase database;
    private String source;

    @BeforeEach
    void load() {
        database = TestDatabase.empty().withTasks(400, 141, 0);
        source = TestDatabase.url(database.owner());
    }

    @AfterEach
    void drop() {
        database.close();
    }

    @Test
    void anEmptyValueIsRefused() {
        for (String option : List.of(
                "--queue",
                "--table",
                "--mapping",
                "--primary",
                "--tenant",
                "--since",
                "--until",
                "--error",
                "--text",
                "--state",
                "--job",
                "--document",
                "--page")) {
            for (String empty : List.of("", " \u200b")) {
                assertRefused(cancel("--state", "queued", option, empty), option + " is empty");
            }
        }
        assertRefused(cancel("--state", "queued,"), "is not a state");
        assertRefused(cancel("--job", "401", "--page", ","), "is not a page number");
        assertRefused(run("undo", "20270104-090500-1a2b3c4d", "--queue", ""), "--queue is empty");
    }

    @Test
    void aNearMissIsRefusedAndALookAlikeIsNotTaken() {
        assertRefused(cancel("--state", "queued", "--tenant", "tenant_3"), "Did you mean \"tenant-3\"?");
        assertRefused(cancel("--state", "queued", "--queue", "OCR"), "Did you mean \"ocr\"?");
        assertRefused(run("undo", "20270104-090500-1a2b3c4d", "--queue", "ocr "), "Did you mean \"ocr\"?");
        assertThat(cancel("--state", "queued", "--tenant", "nobody").exitCode()).isEqualTo(3);

        database.execute("UPDATE tasks SET tenant = 'tenant_3' WHERE id = 404; CREATE INDEX ON tasks (tenant)");
        assertRefused(cancel("--state", "queued", "--tenant", "Tenant 3"), "\"tenant-3\" or \"tenant_3\"");
        assertThat(cancel("--state", "queued", "--tenant", "tenant_3").exitCode())
                .isZero();
        assertThat(cancel("--job", " 00405 ").exitCode()).isZero();
        assertThat(cancelled()).isEqualTo("404, 405");
    }

    @Test
    void anIdInAColumnOfTextIsSpelledAsStored() {
        database.execute("""
                CREATE TABLE parse_jobs (id text PRIMARY KEY, document_id text, state text, attempt int,
                                         lease_expires timestamptz, enqueued_at timestamptz);
                INSERT INTO parse_jobs SELECT id, 'Doc-' || id, 'queued', 0, NULL, now()
                FROM unnest(ARRAY['Job-a', 'b', 'B']) id""");
        for (String typed : List.of("job-a", "Job-a ", "Job_a", "'Job-a'")) {
            assertRefused(cancel("--table", "parse_jobs", "--job", "b", "--job", typed), "Did you mean \"Job-a\"?");
        }
        assertRefused(cancel("--table", "parse_jobs", "--document", "doc-job-a"), "Did you mean \"Doc-Job-a\"?");
        assertThat(cancel("--table", "parse_jobs", "--job", "B", "--job", "Job-z")
                        .exitCode())
                .isEqualTo(3);
        assertThat(Operator.text(database, "SELECT id FROM parse_jobs WHERE state = 'queued' ORDER BY lower(id)"))
                .isEqualTo("b, Job-a");
    }

    @Test
    void aSavedConnectionActsOnlyOnItsOwnQueue() throws IOException {
        database.execute("CREATE TABLE other (LIKE tasks INCLUDING ALL); INSERT INTO other SELECT * FROM tasks");
        Source role = database.role(Operator.UPDATES);
        Path passwords = Files.writeString(Files.createTempFile(home, "pgpass", ""), "*:*:*:*:" + role.password());
        new SavedConnections(AppFolders.in(home))
                .save(Profile.of(role.with("passfile", passwords.toString()))
                        .named("prod")
                        .withQueue("tasks", null)
                        .withNamedQueue("ocr")
                        .withActions(true));
        Path mapping = Files.writeString(home.resolve("tasks.json"), """
                {"version": 1, "name": "tasks", "jobs": {"table": "tasks",
                 "columns": {"key": "id", "queue": "kind", "state": "status", "enqueued_at": "created_at"},
                 "states": {"queued": "pending", "done": "succeeded", "failed": "dead"}}}""");
        String primary = source;
        source = "prod";

        for (List<String> override : List.of(
                List.of("--table", "other"),
                List.of("--queue", "extract"),
                List.of("--mapping", mapping.toString()),
                List.of("--primary", primary))) {
            String why = override.getFirst() + " chooses another";
            assertRefused(cancel("--state", "queued", override.getFirst(), override.getLast()), why);
            assertRefused(run("undo", "20270104-090500-1a2b3c4d", override.getFirst(), override.getLast()), why);
            assertThat(opened(override).actions()).as("%s", override).isFalse();
        }
        assertThat(opened(List.of("--queue", "")).actions()).isFalse();
        assertThat(opened(List.of()).actions()).isTrue();
        assertThat(database.count("SELECT count(*) FROM other WHERE status = 'cancelled'"))
                .isZero();

        assertThat(cancel("--job", "403", "--table", "public.tasks", "--queue", "ocr")
                        .exitCode())
                .isZero();
        assertThat(cancelled()).isEqualTo("403");
    }

    @Test
    void everyPageIsNamed() {
        assertThat(new ActionTarget.Pages("7", Set.of(1, 2, 3, 4, 5, 6, 7, 9, 20, 21)).describe(ZoneOffset.UTC, null))
                .isEqualTo("pages 1-7, 9, 20, 21 of job 7");
    }

    private Profile opened(List<String> options) {
        List<OpenRequest> openings = new ArrayList<>();
        String[] args =
                Stream.concat(Stream.of("open", source), options.stream()).toArray(String[]::new);
        WeirCommand.commandLine(AppFolders.in(home), openings::add, args).execute(args);
        return ((OpenRequest.Connection) openings.getFirst()).profile();
    }

    private void assertRefused(Cli run, String why) {
        assertThat(run.exitCode()).as(run.toString()).isEqualTo(2);
        assertThat(run.err()).contains(why);
        assertThat(cancelled()).isEmpty();
    }

    private String cancelled() {
        return Operator.text(database, "SELECT id FROM tasks WHERE status = 'cancelled' ORDER BY id");
    }

    private Cli cancel(String... target) {
        return run("cancel", target);
    }

    private Cli run(String command, String... more) {
        return Cli.run(
                home,
                Stream.concat(Stream.of(command, source, "--reason", "a test", "--yes"), Stream.of(more))
                        .toArray(String[]::new));
    }
}

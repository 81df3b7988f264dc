package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import weir.action.Operator;
import weir.db.libpq.Source;
import weir.db.saved.Profile;
import weir.db.saved.SavedConnections;
import weir.model.Delivery;
import weir.service.SavedQueueRule;
import weir.store.AppFolders;
import weir.testing.Cli;
import weir.testing.TestDatabase;

class ActionCommandsTest {
    @TempDir
    Path home;

    private TestDatabase database;
    private String source;

    @BeforeEach
    void createQueue() {
        database = TestDatabase.empty().withPipeline();
        source = TestDatabase.url(database.role(Operator.UPDATES));
    }

    @AfterEach
    void dropQueue() {
        database.close();
    }

    @Test
    void productionNeedsTheCount() throws IOException {
        Source role = database.role(Operator.UPDATES);
        Path passwords = Files.writeString(Files.createTempFile(home, "pgpass", ""), "*:*:*:*:" + role.password());
        new SavedConnections(AppFolders.in(home))
                .save(Profile.of(role.with("passfile", passwords.toString()))
                        .named("prod")
                        .withActions(true)
                        .withProduction(true));
        source = "prod";
        String before = Operator.contents(database);

        assertThat(run("retry", "--state", "failed").out()).contains("Add --yes --expect 1 to apply it.");
        Cli refused = run("retry", "--state", "failed", "--yes");
        assertThat(refused.exitCode()).isEqualTo(2);
        assertThat(refused.err()).contains("production", "--expect 1");
        assertThat(Operator.contents(database)).isEqualTo(before);

        assertThat(run("retry", "--state", "failed", "--yes", "--expect", "1").exitCode())
                .isZero();
        assertThat(Operator.contents(database)).isNotEqualTo(before);
    }

    @Test
    void anOptionCannotSetASavedDeliveryAside() throws IOException {
        Source role = database.role(Operator.UPDATES);
        Path passwords = Files.writeString(Files.createTempFile(home, "pgpass", ""), "*:*:*:*:" + role.password());
        SavedConnections saved = new SavedConnections(AppFolders.in(home));
        saved.save(Profile.of(role.with("passfile", passwords.toString()))
                .named("b")
                .withActions(true)
                .withDelivery(Delivery.BROKER));
        source = "b";
        String before = Operator.contents(database);

        for (String[] option : List.of(new String[] {"--delivery", "poll"}, new String[] {"--table", "parse_jobs"})) {
            Cli refused = run("retry", "--state", "failed", "--yes", option[0], option[1]);
            assertThat(refused.exitCode()).isEqualTo(2);
            assertThat(refused.err()).contains("was saved with --delivery broker");
        }
        assertThat(Operator.contents(database)).isEqualTo(before);
        for (boolean actions : List.of(true, false)) {
            Profile inWindow = SavedQueueRule.limit(
                    saved.resolve("b").withDelivery(Delivery.POLL).withActions(actions), saved);
            assertThat(inWindow.actions()).isFalse();
            assertThat(inWindow.delivery()).isEqualTo(Delivery.BROKER);
        }

        assertThat(Cli.run(home, "connections", "edit", "b", "--delivery", "").exitCode())
                .isZero();
        assertThat(run("retry", "--state", "failed", "--yes").exitCode()).isZero();
    }

    @Test
    void theAuditListsActionsWhenTheJournalCannotBeWritten() throws IOException {
        String id = run("retry", "--state", "failed", "--yes", "--json")
                .json()
                .get("action_id")
                .asString();
        // Marks the action as open, with a marker that not even root can open for writing.
        Files.createDirectory(AppFolders.in(home).data().resolve("journal/open/" + id));

        Cli audit = Cli.run(home, "audit", source);

        assertThat(audit.exitCode()).isZero();
        assertThat(audit.out()).contains(id);
        assertThat(audit.err()).contains("Cannot write the journal");
    }

    @Test
    void itPreviewsAppliesOnlyWithYesAndUndoes() {
        String before = Operator.contents(database);
        String document = " \"" + Operator.id(database, "doc1").toUpperCase(Locale.ROOT) + "\"\r\n";

        Cli preview = run("retry", "--document", document, "--page", "34", "--json");
        assertThat(preview.out())
                .startsWith("{\"action_id\":null,\"applied\":false,\"changed\":1,\"skipped\":0,\"skips\":{}");
        assertThat(Operator.contents(database)).isEqualTo(before);

        Cli applied = run("retry", "--document", document, "--page", "34", "--json", "--yes");
        assertThat(applied.exitCode()).isZero();
        assertThat(applied.json().get("applied").asBoolean()).isTrue();
        assertThat(Operator.state(database, 1)).isEqualTo("queued");

        String id = applied.json().get("action_id").asString();
        assertThat(run("undo", id, "--yes").out()).contains("queued → partial", "1 job and 1 page changed");
        assertThat(Operator.contents(database)).isEqualTo(before);
        assertThat(run("undo", id, "--yes").exitCode()).isEqualTo(3);
        assertThat(Cli.run(home, "audit", source, "invoice-1").out())
                .contains(id, "Retry page 34 of invoice-1.pdf (tenant-1): a test");
    }

    @Test
    void anAppliedActionThatSkipsOrMatchesNothingExitsWithThree() {
        assertThat(run("requeue", "--state", "running", "--json").exitCode()).isZero();

        Cli requeue = run("requeue", "--state", "Running", "--json", "--yes");

        JsonNode json = requeue.json();
        assertThat(requeue.exitCode()).isEqualTo(3);
        assertThat(json.get("changed").asInt()).isOne();
        assertThat(json.get("skipped").asInt()).isOne();
        assertThat(json.get("skips").toString()).isEqualTo("{\"live lease\":1}");
        assertThat(run("retry", "--state", "cancelled", "--yes").exitCode()).isEqualTo(3);
        assertThat(run("retry", "--job", "nonsense", "--yes").exitCode()).isEqualTo(3);
    }

    @Test
    void aFilterIsNarrowedByTenantAndTime() {
        assertThat(changed("--state", "failed,partial", "--tenant", "tenant-1")).isEqualTo(2);
        assertThat(changed("--state", "failed,partial", "--since", "2 days ago"))
                .isOne();
        assertThat(changed("--state", "failed,partial", "--until", "1w")).isZero();
        assertThat(changed("--state", "failed,partial", "--error", "encrypted")).isOne();
    }

    @Test
    void wrongUsageChangesNothingAndExitsWithTwo() {
        String before = Operator.contents(database);
        String job = Operator.id(database, "job4");

        assertThat(Stream.of(
                        run("retry", "--yes"),
                        run("retry", "--yes", "--job", job, "--state", "failed"),
                        run("retry", "--yes", "--job", job, "--tenant", "tenant-1"),
                        run("retry", "--yes", "--state", "failed", "--page", "1"),
                        run("retry", "--yes", "--state", "failed", "--tenant", ""),
                        run("retry", "--yes", "--state", "failed", "--since", ""),
                        run("retry", "--yes", "--state", "broken"),
                        run("retry", "--yes", "--state", "failed", "--expect", "2"),
                        run("retry", "--yes", "--state", "failed", "--pace", "0"),
                        run("undo", "--yes", "../connections"),
                        run("undo", "--yes", "20270104-090500-1a2b3c4d"),
                        Cli.run(home, "retry", source, "--yes", "--job", job),
                        Cli.run(home, "retry", source, "--yes", "--job", job, "--reason", " ")))
                .allSatisfy(wrong -> {
                    assertThat(wrong.exitCode()).as(wrong.toString()).isEqualTo(2);
                    assertThat(wrong.err()).isNotBlank().doesNotContain("Exception");
                });
        assertThat(Operator.contents(database)).isEqualTo(before);
    }

    @Test
    void aSavedReadOnlyConnectionAndARoleWithoutRightsRefuse() {
        new SavedConnections(AppFolders.in(home))
                .save(Profile.of(database.owner()).named("prod"));
        source = "prod";
        Cli saved = run("retry", "--state", "failed", "--yes");
        source = TestDatabase.url(database.reader());
        Cli reader = run("retry", "--state", "failed", "--yes");

        assertThat(saved.exitCode()).isEqualTo(2);
        assertThat(saved.err()).contains("\"prod\" is read-only");
        assertThat(reader.exitCode()).isOne();
        assertThat(reader.err()).contains("GRANT UPDATE");
        assertThat(Operator.state(database, 4)).isEqualTo("failed");
    }

    @Test
    void thePrintedScriptInstallsTheSharedTable() {
        database.execute(Cli.run(home, "audit", source, "--install-script").out());

        run("cancel", "--state", "queued", "--yes");

        assertThat(Operator.text(database, "SELECT action, reason, jobs FROM weir_audit"))
                .isEqualTo("cancel, a test, 1");
    }

    private int changed(String... target) {
        return run(
                        "retry",
                        Stream.concat(Stream.of(target), Stream.of("--json")).toArray(String[]::new))
                .json()
                .get("changed")
                .asInt();
    }

    private Cli run(String command, String... more) {
        return Cli.run(
                home,
                Stream.concat(Stream.of(command, source, "--reason", "a test"), Stream.of(more))
                        .toArray(String[]::new));
    }
}

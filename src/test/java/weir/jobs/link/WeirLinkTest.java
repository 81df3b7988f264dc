package weir.jobs.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.cli.WeirCommand;
import weir.db.libpq.Source;
import weir.db.saved.Profile;
import weir.jobs.AttemptRange;
import weir.jobs.JobFilter;
import weir.jobs.failures.FailureGroup;
import weir.jobs.failures.FailureGroups;
import weir.jobs.search.JobSearch;
import weir.mapping.QueueConnection;
import weir.model.Dimension;
import weir.model.Field;
import weir.model.JobState;
import weir.model.UsageException;
import weir.scan.Progress;
import weir.service.OpenRequest;
import weir.store.AppFolders;
import weir.testing.TestDatabase;

class WeirLinkTest {
    private static final JobFilter FILTER = JobFilter.ALL
            .withStates(JobState.FAILED, JobState.QUEUED)
            .with(Dimension.TENANT, "Müller & Söhne *+= 100%")
            .withText(Field.FILE_NAME, "a b.pdf")
            .withByFinish(true)
            .withSince(Instant.parse("2027-01-04T09:00:07.25Z"))
            .withFailureGroups(List.of("", "Over # MB"))
            .withAlternatives(List.of(
                    JobFilter.ALL.withAttempts(AttemptRange.atLeast(3)).withExpiredLease(true),
                    JobFilter.ALL.withBacklog(true).withKeys(List.of("a/1", "2"))));
    private static final WeirLink LINK = new WeirLink("db.example:5432", "app", "public.tasks", "ocr", null, FILTER);

    @Test
    void aLinkComesBackWholeFromAMailAndIsRefusedIfCutAnywhere() {
        String text = LINK.text();

        assertThat(WeirLink.parse(" <" + text.substring(0, 60) + "\r\n" + text.substring(60) + ">.\n"))
                .isEqualTo(LINK);
        for (int length = 0; length < text.length(); length++) {
            String cut = text.substring(0, length);
            assertThatThrownBy(() -> WeirLink.parse(cut), cut).isInstanceOf(UsageException.class);
        }
    }

    @Test
    void aPartThatIsNotUnderstoodIsRefusedAndNotLeftOut() {
        assertThatThrownBy(() -> WeirLink.parse(LINK.text() + "&action=retry")).hasMessageContaining("\"action\"");
        assertThatThrownBy(() -> WeirLink.parse(LINK.text() + "&tenant=x")).hasMessageContaining("tenant twice");
        assertThatThrownBy(() -> WeirLink.parse(LINK.text().replace("/v1", "/v2")))
                .hasMessageContaining("later Weir");
    }

    @Test
    void onlyTheSameRemoteAddressIsSureToBeTheSameQueue() {
        Profile same = Profile.of(Source.parse("postgres://other@DB.example/app"));
        Profile local = Profile.of(Source.parse("postgres://me@localhost:5433/app"));

        assertThat(LINK.isAtAddressOf(same)).isTrue();
        assertThat(LINK.mayBeIn(same.withQueue("mails", null))).isFalse();
        assertThat(LINK.mayBeIn(local)).isTrue();
        assertThat(new WeirLink("localhost:5433", "app", "public.tasks", null, "1", JobFilter.ALL).isAtAddressOf(local))
                .isFalse();
    }

    @Test
    void theCommandOpensALinkAndTakesNothingAfterIt(@TempDir Path home) {
        List<OpenRequest> opened = new ArrayList<>();

        assertThat(WeirCommand.execute(AppFolders.in(home), opened::add, LINK.text(), "--password-command", "false"))
                .isZero();
        assertThat(opened).containsExactly(new OpenRequest.Link(LINK));
    }

    @Test
    void noLinkHoldsASecretOrALogin() {
        try (TestDatabase database = TestDatabase.empty().withTasks(200, 0, 0).execute("""
                        UPDATE tasks SET payload = '{"api_key": "opensesame", "file": "tax.pdf"}' WHERE id = 5;
                        UPDATE tasks SET status = 'dead', last_error = 'Refused: password=swordfish' WHERE id = 6""");
                QueueConnection connection = database.attachAsReader()) {
            LinkMaker links = new LinkMaker(connection);
            List<FailureGroup> groups = FailureGroups.read(connection, JobFilter.ALL, Progress.NONE, _ -> {})
                    .groups();

            for (JobFilter secret : List.of(
                    JobFilter.ALL.withText(Field.PAYLOAD, "opensesame"),
                    JobFilter.ALL.withText(Field.PAYLOAD, "opensesame").withStates(JobState.FAILED),
                    JobFilter.ALL.withErrorText("swordfish"),
                    groups.getFirst().filter())) {
                assertThatThrownBy(() -> links.toList(secret, Progress.NONE)).hasMessageContaining("secret");
            }
            String found = links.toList(
                    JobFilter.ALL.withSearched(JobSearch.find(connection, "opensesame", true, Progress.NONE, _ -> {})
                            .all()),
                    Progress.NONE);
            assertThat(WeirLink.parse(found).filter().keys()).isEqualTo(Set.of("5"));
            assertThat(found)
                    .doesNotContain(
                            "opensesame",
                            connection.profile().source().user(),
                            connection.profile().source().password());
            assertThat(links.toList(JobFilter.ALL.withText(Field.PAYLOAD, "tax.pdf"), Progress.NONE))
                    .contains("payload=tax.pdf");
            assertThat(WeirLink.parse(links.toList(groups.getLast().filter(), Progress.NONE))
                            .filter())
                    .isEqualTo(groups.getLast().filter());
        }
    }
}

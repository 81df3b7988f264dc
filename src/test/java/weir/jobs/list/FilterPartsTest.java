package weir.jobs.list;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.db.saved.Profile;
import weir.jobs.JobFilter;
import weir.jobs.search.KnownNames;
import weir.mapping.QueueConnection;
import weir.model.Count;
import weir.model.Dimension;
import weir.model.Field;
import weir.scan.Progress;
import weir.scan.StepSize;
import weir.testing.Cli;
import weir.testing.TestDatabase;

class FilterPartsTest {
    @AutoClose
    private static final TestDatabase DATABASE =
            TestDatabase.empty().withTasks(1200, 60, 0).execute("""
            UPDATE tasks SET finished_at = started_at + interval '1 s' * id WHERE id <= 30;
            UPDATE tasks SET tenant = 'Müller Söhne' WHERE id = 7;
            -- Waiting for another attempt, with the times of its last.
            UPDATE tasks SET status = 'pending', finished_at = now() WHERE id = 31;
            ANALYZE tasks""");

    @AutoClose
    private static final QueueConnection CONNECTION = DATABASE.attachAsReader();

    private final JobReader jobs = new JobReader(CONNECTION);

    @TempDir
    Path home;

    @Test
    void eachPartCountsWhatPlainSqlDoesInOneQueryOrInSteps() {
        JobFilter all = JobFilter.ALL;
        JobReader stepping = new JobReader(CONNECTION, new StepSize(0, 4, 0, 50));
        Map.of(
                        all.within(Map.of(Dimension.QUEUE, "ocr", Dimension.KIND, "ocr.print")),
                        "kind = 'ocr.print'",
                        all.with(Dimension.WORKER, "extract-1"),
                        "worker = 'extract-1'",
                        all.withText(Field.PAYLOAD, "FILE: scan 17"),
                        "payload ->> 'file' = 'scan-17.pdf'",
                        all.withByFinish(true).withSince(jobs.now().minus(Duration.ofDays(2))),
                        "finished_at > now() - interval '2 days' AND status <> 'pending'",
                        all.withAlternatives(List.of(all.withErrorText("timed"), all.with(Dimension.WORKER, "ocr-1"))),
                        "status = 'dead' OR worker = 'ocr-1'")
                .forEach((filter, sql) -> {
                    long expected = DATABASE.count("SELECT count(*) FROM tasks WHERE " + sql);
                    assertThat(expected).isPositive();
                    assertThat(jobs.count(filter, false, Progress.NONE))
                            .as(filter.describe(ZoneOffset.UTC))
                            .returns(expected, Count::value)
                            .returns(true, Count::exact);
                    assertThat(stepping.count(filter, false, Progress.NONE)).isNull();
                    assertThat(stepping.count(filter, true, Progress.NONE))
                            .returns(expected, Count::value)
                            .returns(false, Count::exact);
                });
    }

    @Test
    void runTimesSortAcrossPagesAndLeaveOutAJobThatWaitsAgain() {
        JobList list = jobs.list(JobFilter.ALL, JobSort.RUN_TIME, true);
        List<ListedJob> first = list.after(null, 2, Progress.NONE, _ -> {});
        List<ListedJob> next = list.after(first.getLast(), 2, Progress.NONE, _ -> {});

        assertThat(first).extracting(listed -> listed.job().runSeconds()).containsExactly(30.0, 29.0);
        assertThat(next).extracting(listed -> listed.job().key()).containsExactly("28", "27");
    }

    @Test
    void aNameTypedInPartOrWithoutItsAccentsIsSuggested() {
        KnownNames tenants = new KnownNames(KnownNames.read(CONNECTION, Field.TENANT, Progress.NONE));

        assertThat(tenants.holding("sohn")).containsExactly("Müller Söhne");
        assertThat(tenants.holding("Tenant 4")).startsWith("tenant-4", "tenant-40");
    }

    @Test
    void kindWorkerAndTextNarrowASearchAndATarget() {
        String url = TestDatabase.url(DATABASE.owner());

        assertThat(ids("find", url, "tenant-5", "--kind", "OCR print", "--worker", "ocr-0", "--json"))
                .containsExactlyInAnyOrder("240", "804");
        assertThat(ids("find", url, "tenant-5", "--text", "scan-52.pdf", "--json"))
                .containsExactlyInAnyOrder("52", "1252");
        assertThat(ids("find", url, "--worker", "ocr-0", "--json")).hasSize(100).startsWith("1200");
        assertThat(Cli.run(home, "find", url, "--kind", "").err()).contains("The kind is empty");
        assertThat(Cli.run(
                                home,
                                "retry",
                                url,
                                "--state",
                                "failed",
                                "--kind",
                                "ocr.print",
                                "--worker",
                                "ocr-0",
                                "--reason",
                                "r")
                        .out())
                .contains("of kind ocr.print and of worker ocr-0", "2 jobs");
        assertThat(Cli.run(home, "retry", url, "--state", "failed", "--kind", "OCR.print", "--reason", "r")
                        .err())
                .contains("Did you mean \"ocr.print\"");
    }

    @Test
    void anActionsMarkIsLeftOffAChartOnlyIfAllItsJobsAreSeenInOtherQueues() {
        try (QueueConnection ocr =
                QueueConnection.open(Profile.of(DATABASE.reader()).withNamedQueue("ocr"))) {
            JobReader reader = new JobReader(ocr);

            assertThat(reader.areAllInOtherQueues(List.of("1", "2"))).isTrue();
            assertThat(reader.areAllInOtherQueues(List.of("1", "3"))).isFalse();
            assertThat(reader.areAllInOtherQueues(List.of("1", "99999"))).isFalse();
        }
    }

    private List<String> ids(String... command) {
        return Cli.run(home, command)
                .json()
                .valueStream()
                .map(job -> job.get("id").asString())
                .toList();
    }
}

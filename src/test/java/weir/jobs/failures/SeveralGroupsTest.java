package weir.jobs.failures;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import weir.jobs.FindingJobs;
import weir.jobs.JobFilter;
import weir.jobs.list.JobReader;
import weir.mapping.QueueConnection;
import weir.model.Dimension;
import weir.model.Finding;
import weir.model.Severity;
import weir.scan.Progress;
import weir.testing.Snapshots;
import weir.testing.TestDatabase;

class SeveralGroupsTest {
    @AutoClose
    private static final TestDatabase DATABASE =
            TestDatabase.empty().withTasks(300, 30, 6).execute("""
            UPDATE tasks SET status = 'dead', last_error = 'File is ' || id || ' MB', finished_at = now() - interval '90 min' WHERE id <= 7;
            UPDATE tasks SET status = 'dead', last_error = 'No pages', finished_at = now() WHERE id BETWEEN 11 AND 14;
            UPDATE tasks SET attempts = 2, last_error = 'HTTP 503' WHERE run_at > now();
            UPDATE tasks SET status = 'running', attempts = 4, locked_until = now() - interval '1 h' WHERE id = 20""");

    @AutoClose
    private static final QueueConnection CONNECTION = DATABASE.attachAsReader();

    private final List<FailureGroup> groups = FailureGroups.read(CONNECTION, JobFilter.ALL, Progress.NONE, _ -> {})
            .groups();

    private static long count(JobFilter filter) {
        return new JobReader(CONNECTION).count(filter, true, Progress.NONE).value();
    }

    @Test
    void anyChoiceOfGroupsSelectsTheirJobsAndNoOthers() {
        assertThat(groups)
                .extracting(FailureGroup::title)
                .containsExactly(
                        "Keep killing their workers: stuck on attempt 3 or later",
                        "File is … MB",
                        "To be tried again: HTTP 503",
                        "No pages",
                        "Timed out after … s");
        for (int choice = 1; choice < 1 << groups.size(); choice++) {
            int bits = choice;
            List<FailureGroup> chosen = groups.stream()
                    .filter(group -> (bits >> groups.indexOf(group) & 1) == 1)
                    .toList();
            assertThat(count(FailureGroup.filterOf(chosen)))
                    .isEqualTo(chosen.stream().mapToLong(FailureGroup::count).sum());
        }
    }

    @Test
    void aTrendPutsEachJobInItsHourAndNamesOnlyAChangeThatIsNoChance() {
        assertThat(groups.get(1).trend().counts()).endsWith(0L, 7L, 0L);
        assertThat(groups.get(1).trend().words()).isEqualTo("new");
        assertThat(groups.getLast().trend().words()).isEqualTo("none lately");
        assertThat(groups.get(2).trend().words()).isEqualTo("as enqueued");
        assertThat(List.of(trend(10, 30), trend(10, 2), trend(10, 12), trend(1, 2), trend(9000, 10_000)))
                .containsExactly("rising", "falling", "", "", "");
    }

    private static String trend(long before, long lately) {
        List<Long> counts = new ArrayList<>(Collections.nCopies(20, before));
        counts.addAll(Collections.nCopies(4, lately));
        return new Trend(3600, counts, 0, false).words();
    }

    @Test
    void aFindingLeadsToTheJobsThatItIsAbout() {
        assertThat(jobsOf(Finding.What.FAILING, Map.of()))
                .as("4 just failed, 6 back off")
                .isEqualTo(10);
        assertThat(jobsOf(Finding.What.UNSERVED, Map.of(Dimension.QUEUE, "ocr")))
                .isEqualTo(10);
        assertThat(jobsOf(Finding.What.DEAD_WORKER, Map.of(Dimension.WORKER, "webhooks-0")))
                .isEqualTo(1);
    }

    private static long jobsOf(Finding.What what, Map<Dimension, String> place) {
        Finding finding =
                new Finding(what, Severity.CRITICAL, place, Instant.now().minus(Duration.ofMinutes(1)), "", "", "");
        return count(FindingJobs.of(
                        finding,
                        CONNECTION.queue().capabilities(),
                        new Snapshots().at(0).reading())
                .orElseThrow());
    }
}

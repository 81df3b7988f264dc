package weir.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import weir.action.Operator;
import weir.action.rules.ActionTarget;
import weir.action.rules.ActionType;
import weir.jobs.JobFilter;
import weir.jobs.JobRow;
import weir.jobs.list.JobReader;
import weir.scan.Progress;
import weir.testing.TestDatabase;

/**
 * A real library's queue. Its worker has failed the jobs "retried" and "left", and is then stopped while "cancelled"
 * and "restored" wait. Each later run of a job adds its name to the table {@code runs}.
 *
 * @param name the SQL for a job's name
 */
record Scene(TestDatabase database, Operator weir, Truth truth, String name) implements AutoCloseable {
    static TestDatabase withRuns() {
        return TestDatabase.empty().execute("CREATE TABLE runs (name text)");
    }

    static Scene of(Path home, TestDatabase database, Truth truth, String name) {
        return new Scene(database, new Operator(home, database.owner()), truth, name);
    }

    Contract contract() {
        return new Contract(database, weir, truth);
    }

    String key(String job) {
        return truth.keyWhere(database, name + " = '" + job + "'");
    }

    ActionTarget job(String job) {
        return new ActionTarget.Jobs(List.of(key(job)));
    }

    /** The job as Weir's lists show it. */
    JobRow row(String job) {
        List<JobRow> jobs = new ArrayList<>();
        new JobReader(weir.connection).walk(JobFilter.ALL, Progress.NONE, jobs::addAll);
        String key = key(job);
        return jobs.stream().filter(row -> row.key().equals(key)).findFirst().orElseThrow();
    }

    /** Holds the mapping to the contract, and leaves the jobs as their names say. */
    void act() {
        contract().reads();
        contract().acts();
        assertThat(weir.act(ActionType.RETRY, job("retried")).outcome().changed())
                .isOne();
        assertThat(weir.act(ActionType.CANCEL, job("cancelled")).outcome().changed())
                .isOne();
        assertThat(weir.undo(weir.act(ActionType.CANCEL, job("restored")))
                        .outcome()
                        .changed())
                .isOne();
    }

    /** Once nothing is due or running, no further run can come. */
    void assertRanOnce(String... jobs) {
        await().atMost(Duration.ofSeconds(90)).untilAsserted(() -> {
            assertThat(truth.states(database).values()).doesNotContain("queued", "running");
            assertThat(Operator.text(database, "SELECT name FROM runs").split(", "))
                    .containsExactlyInAnyOrder(jobs);
        });
    }

    @Override
    public void close() {
        weir.close();
    }
}

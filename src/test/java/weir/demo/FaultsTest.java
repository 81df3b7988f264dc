package weir.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static weir.demo.Scene.sentence;

import java.time.Duration;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import weir.model.JobState;
import weir.model.Snapshot;
import weir.model.Verdict;

/** What Weir says to each of the panel's controls, at the demo's own rates. */
@Execution(ExecutionMode.CONCURRENT)
class FaultsTest {
    private static final TestWorkers SETTINGS = TestWorkers.steady(WorkerSettings.DEMO.jobTime());

    @Test
    void invoicesFallBehindAndThenDrain() {
        try (Scene scene = new Scene(SETTINGS).keepingUp()) {
            scene.service.sendInvoices(1500);

            scene.await(Verdict.FALLING_BEHIND);
            assertThat(sentence(scene.await(Verdict.DRAINING))).contains("waiting");
        }
    }

    @Test
    void noWorkersIsAStall() {
        try (Scene scene = new Scene(SETTINGS).keepingUp()) {
            scene.service.setWorkers(0);

            assertThat(sentence(scene.await(Verdict.STALLED))).contains("no job is running");
        }
    }

    @Test
    void aKilledWorkersLeasesExpireAndAreReclaimed() {
        try (Scene scene = new Scene(SETTINGS.withLease(Duration.ofSeconds(2), Duration.ofSeconds(5))).keepingUp()) {
            scene.service.killWorker();

            assertThat(scene.service.workers()).isEqualTo(MorningTraffic.WORKERS - 1);
            assertThat(sentence(scene.await(seen -> seen.reading().backlog().expiredLeases() > 0)))
                    .containsPattern("leases? expired");
            scene.await(seen -> seen.reading().backlog().expiredLeases() == 0
                    && seen.reading().attempts().containsKey(2));
        }
    }

    @Test
    void aStalledDispatcherIsAStuckHandoff() {
        try (Scene scene = new Scene(SETTINGS).keepingUp()) {
            scene.service.setDispatcherStalled(true);
            assertThat(scene.await(Verdict.HANDOFF_STUCK).findings())
                    .singleElement()
                    .satisfies(finding -> assertThat(finding.advice()).contains("Check the dispatcher"));

            scene.service.setDispatcherStalled(false);
            scene.await(Verdict.KEEPING_UP);
        }
    }

    @Test
    void failingOcrIsNotCalledHealthy() {
        try (Scene scene = new Scene(SETTINGS).keepingUp()) {
            scene.service.setOcrFailing(true);

            Snapshot snapshot = scene.await(Verdict.FAILING);
            assertThat(snapshot.reading().countOrZero(JobState.PARTIAL)).isPositive();
            assertThat(snapshot.reading().countOrZero(JobState.FAILED)).isPositive();
        }
    }

    @Test
    void aCapBelowTheArrivalsFallsBehindWhateverTheWorkers() {
        try (Scene scene = new Scene(SETTINGS).keepingUp()) {
            scene.service.setCap(OptionalDouble.of(1));
            scene.service.setWorkers(16);

            assertThat(scene.await(Verdict.FALLING_BEHIND).drainSeconds()).isNull();
        }
    }
}

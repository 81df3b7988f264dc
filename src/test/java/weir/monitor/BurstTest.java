package weir.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import weir.model.Headline;
import weir.model.JobState;
import weir.model.Snapshot;
import weir.model.Verdict;
import weir.testing.TestDatabase;
import weir.testing.TestDatabase.Index;
import weir.testing.Traffic;
import weir.testing.Watching;

/** The worked example, with real workers in real time: 10 in and 6 out for 20 s, then 2 in. */
class BurstTest {
    @ParameterizedTest
    @EnumSource
    @Execution(ExecutionMode.CONCURRENT)
    void fallsBehindAndThenDrainsAtTheNetRate(Index index) {
        try (TestDatabase database = TestDatabase.empty()
                        .withParseJobs(2_000, 0, index)
                        .execute("DELETE FROM parse_jobs WHERE state = 'running'");
                Watching weir = new Watching(database.reader())) {
            Instant began = weir.untilLive().at();
            try (Traffic traffic = Traffic.paced(database.owner(), 10, 6)) {
                Snapshot behind = at(weir, began.plusSeconds(20));
                traffic.setRates(2, 6);
                assertThat(behind.verdict()).isEqualTo(Verdict.FALLING_BEHIND);
                assertThat(behind.drainSeconds()).isNull();

                Snapshot later = at(weir, behind.at().plusMillis(11_900));
                assertThat(later.drainSeconds())
                        .isCloseTo(later.reading().backlog().size().value() / 4.0, withinPercentage(25));
                Snapshot draining =
                        weir.until(snapshot -> assertThat(snapshot.verdict()).isEqualTo(Verdict.DRAINING));
                assertThat(Headline.of(draining, ZoneOffset.UTC).sentence())
                        .containsPattern("waiting, the oldest for .* faster than they arrive: clear in about \\d+s");
            }

            long done = database.count("SELECT count(*) FROM parse_jobs WHERE state = 'done'");
            long arrived =
                    database.count("SELECT count(*) FROM parse_jobs WHERE enqueued_at > now() - interval '30 minutes'");
            weir.until(snapshot -> {
                assertThat(snapshot.reading().counts().get(JobState.DONE).value())
                        .isEqualTo(done);
                assertThat(snapshot.reading().flow())
                        .extracting("arrived", "completed", "totalsExact")
                        .containsExactly(arrived, done - 1_990, true);
            });
            assertThat(changesOfVerdict(weir.snapshots()))
                    .containsOnlyOnce(Verdict.FALLING_BEHIND, Verdict.DRAINING)
                    .doesNotContain(Verdict.STALLED);
        }
    }

    private static Snapshot at(Watching weir, Instant time) {
        return weir.until(snapshot -> assertThat(snapshot.at()).isAfterOrEqualTo(time));
    }

    private static List<Verdict> changesOfVerdict(List<Snapshot> snapshots) {
        List<Verdict> verdicts = new ArrayList<>();
        for (Snapshot snapshot : snapshots) {
            if (snapshot.verdict() != Verdict.NO_DATA
                    && (verdicts.isEmpty() || verdicts.getLast() != snapshot.verdict())) {
                verdicts.add(snapshot.verdict());
            }
        }
        return verdicts;
    }
}

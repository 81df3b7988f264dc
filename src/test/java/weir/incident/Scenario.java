package weir.incident;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import weir.model.Finding;
import weir.model.Severity;
import weir.model.Snapshot;
import weir.testing.TestDatabase;
import weir.testing.Watching;

/**
 * Something that happens to a healthy queue while a real monitor watches.
 *
 * @param expected the key of the one finding that it should raise; empty if it only looks like trouble
 */
public record Scenario(String name, String expected, Consumer<Stage> setUp, Consumer<Stage> event) {

    private static final Duration BEFORE = Duration.ofSeconds(12);

    /** A finding must still be the only one this long after it came. */
    private static final Duration AFTER = Duration.ofSeconds(8);

    /**
     * What Weir said.
     *
     * @param seconds from the event to the expected finding; NaN if it never came
     * @param wrong the other findings that were shown, and anything else that should not have been
     */
    public record Outcome(Scenario scenario, double seconds, List<String> wrong, String sentence) {
        public boolean isRight() {
            return wrong.isEmpty() && (scenario.expected.isEmpty() || !Double.isNaN(seconds));
        }
    }

    /** Plays them all at once. After its event, an incident is watched for up to {@code patience}, and a look-alike for {@code quiet}. */
    public static List<Outcome> playTogether(List<Scenario> scenarios, Duration patience, Duration quiet)
            throws InterruptedException, ExecutionException {
        List<Outcome> outcomes = new ArrayList<>();
        try (ExecutorService threads = Executors.newCachedThreadPool()) {
            for (Future<Outcome> outcome : threads.invokeAll(scenarios.stream()
                    .<Callable<Outcome>>map(
                            scenario -> () -> scenario.play(scenario.expected.isEmpty() ? quiet : patience))
                    .toList())) {
                outcomes.add(outcome.get());
            }
        }
        return outcomes;
    }

    private Outcome play(Duration patience) {
        try (Stage stage = new Stage(TestDatabase.empty())) {
            setUp.accept(stage);
            try (Watching weir = new Watching(stage.database.role("pg_read_all_data"))) {
                Instant live = weir.untilLive().at();
                weir.untilTrue(snapshot -> snapshot.at().isAfter(live.plus(BEFORE)));
                Instant began = Instant.now();
                event.accept(stage);
                Snapshot named = weir.untilTrue(
                        snapshot -> names(snapshot) || snapshot.at().isAfter(began.plus(patience)));
                if (names(named)) {
                    weir.untilTrue(snapshot -> snapshot.at().isAfter(named.at().plus(AFTER)));
                }
                return judge(weir.snapshots(), began, named);
            }
        }
    }

    private Outcome judge(List<Snapshot> snapshots, Instant began, Snapshot named) {
        List<String> wrong = new ArrayList<>(snapshots.stream()
                .flatMap(snapshot -> snapshot.findings().stream()
                        .map(finding -> finding.key().strip())
                        .filter(key -> !key.equals(expected) || snapshot.at().isBefore(began)))
                .distinct()
                .toList());
        if (!names(named)) {
            // A monitor that sees nothing raises nothing either.
            if (expected.isEmpty() && named.stale()) {
                wrong.add("no data");
            }
            return new Outcome(this, Double.NaN, wrong, named.verdict().words());
        }
        if (snapshots.stream()
                .anyMatch(snapshot -> snapshot.at().isAfter(named.at())
                        && !names(snapshot)
                        && snapshot.severity() != Severity.UNKNOWN)) {
            wrong.add(
                    snapshots.stream().anyMatch(Snapshot::stale)
                            ? "a flicker, and a gap in the readings"
                            : "a flicker");
        }
        Finding finding = named.findings().getFirst();
        return new Outcome(
                this,
                Duration.between(began, named.at()).toMillis() / 1000.0,
                wrong,
                finding.sentence() + " " + finding.advice());
    }

    private boolean names(Snapshot snapshot) {
        return snapshot.findings().stream()
                .anyMatch(finding -> finding.key().strip().equals(expected));
    }
}

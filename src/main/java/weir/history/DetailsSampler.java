package weir.history;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.history.Details.LongWait;
import weir.history.Tally.Peaks;
import weir.model.Backlog;
import weir.model.Breakdown;
import weir.model.Breakdown.Attempt;
import weir.model.Dimension;
import weir.model.Finding;
import weir.model.JobState;
import weir.model.Moves;
import weir.model.Place;
import weir.model.Rates;
import weir.model.Reading;
import weir.model.Snapshot;
import weir.model.TimeHistogram;

/** Turns each snapshot into the details of the time since the one before. */
public final class DetailsSampler {
    /** After a longer pause the monitor forgets what moved in it. */
    private static final double GAP_SECONDS = 4.5;

    /** Shorter waits than this are of no interest to anyone. */
    private static final double LONG_WAIT_SECONDS = 1;

    private @Nullable Instant lastRead;

    /** {@link Details#NONE} for a snapshot that has no new reading, or is the first after a gap. */
    public Details take(Snapshot snapshot) {
        Reading reading = snapshot.reading();
        Backlog backlog = reading == null ? null : reading.backlog();
        Instant before = lastRead;
        if (reading == null
                || backlog == null
                || snapshot.stale()
                || reading.server().isFarBehind()) {
            lastRead = null;
            return Details.NONE;
        }
        lastRead = reading.at();
        double seconds =
                before == null ? 0 : Duration.between(before, reading.at()).toMillis() / 1000.0;
        if (seconds <= 0 || seconds > GAP_SECONDS) {
            return Details.NONE;
        }
        Breakdown all = reading.breakdown();
        Tallier tallier = new Tallier(reading, seconds);
        Map<Dimension, PlaceTallies> places = new EnumMap<>(Dimension.class);
        all.places().keySet().forEach(dimension -> places.put(dimension, tallier.by(dimension, snapshot.findings())));
        Rates rates = all.whole().rates();
        long placed = places.values().stream()
                .mapToLong(some -> some.byName().values().stream()
                        .mapToLong(tally -> tally.moves().succeeded())
                        .sum())
                .max()
                .orElse(0);
        return new Details(
                seconds,
                backlog.size().exact()
                        && all.whole().backlog() == backlog.size().value()
                        && (rates == null || rates.exact()),
                reading.showsFailures(),
                all.whole().latest().succeeded() - placed,
                tallier.of(all.whole(), all.attempts(), Double.NaN, false),
                places,
                all.attempts().stream()
                        .filter(attempt -> attempt.waited() >= LONG_WAIT_SECONDS)
                        .map(attempt ->
                                new LongWait(attempt.job(), attempt.names().tenant(), attempt.waited(), reading.at()))
                        .sorted(LongWait.LONGEST_FIRST)
                        .toList());
    }

    private record Tallier(Reading reading, double seconds, FoldedErrors folded) {
        Tallier(Reading reading, double seconds) {
            this(reading, seconds, new FoldedErrors());
        }

        PlaceTallies by(Dimension dimension, List<Finding> findings) {
            Set<String> troubled = findings.stream()
                    .map(finding -> finding.place().get(dimension))
                    .filter(Objects::nonNull)
                    .collect(Collectors.toSet());
            Breakdown all = reading.breakdown();
            Map<@Nullable String, List<Attempt>> attempts = new HashMap<>();
            all.attempts()
                    .forEach(attempt -> attempts.computeIfAbsent(attempt.names().of(dimension), _ -> new ArrayList<>())
                            .add(attempt));
            Map<@Nullable String, Tally> byName = new HashMap<>();
            for (Place place : all.by(dimension)) {
                Breakdown.Presence worker =
                        dimension == Dimension.WORKER ? all.workers().get(place.name()) : null;
                // A place stays listed for a minute after its last move.
                if (place.backlog() + place.atWork() + place.backingOff() > 0
                        || !place.latest().equals(Moves.NONE)) {
                    byName.put(
                            place.name(),
                            of(
                                    place,
                                    attempts.getOrDefault(place.name(), List.of()),
                                    worker == null ? Double.NaN : worker.silence(),
                                    troubled.contains(place.name())));
                }
            }
            return new PlaceTallies(byName, false);
        }

        /** The silence is that of a worker, and otherwise NaN. */
        Tally of(Place place, List<Attempt> attempts, double silence, boolean troubled) {
            Map<String, Long> errors = new HashMap<>();
            for (Attempt attempt : attempts) {
                String error = attempt.failures() > 0 ? folded.of(attempt.error()) : null;
                if (error != null) {
                    errors.merge(error, attempt.failures(), Long::sum);
                }
            }
            long now = reading.at().getEpochSecond();
            return new Tally(
                    (double) place.backlog() * seconds,
                    new Peaks(
                            place.backlog(),
                            place.oldestWait(),
                            reading.counts().containsKey(JobState.RUNNING)
                                    ? place.atWork() + place.expired()
                                    : Peaks.UNKNOWN,
                            reading.backingOff() == null ? Peaks.UNKNOWN : place.backingOff()),
                    place.latest(),
                    !attempts.isEmpty() ? now : Double.isNaN(silence) ? 0 : now - Math.round(silence),
                    histogram(attempts, Attempt::ran),
                    histogram(attempts, Attempt::waited),
                    Map.copyOf(errors),
                    troubled,
                    false);
        }

        private static TimeHistogram histogram(List<Attempt> attempts, Function<Attempt, Double> time) {
            return attempts.isEmpty()
                    ? TimeHistogram.NONE
                    : TimeHistogram.of(
                            attempts.stream().map(time).filter(Double::isFinite).toList());
        }
    }
}

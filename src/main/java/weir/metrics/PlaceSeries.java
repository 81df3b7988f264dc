package weir.metrics;

import io.prometheus.metrics.model.snapshots.Labels;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weir.model.Dimension;
import weir.model.JobState;
import weir.model.Moves;
import weir.model.Place;
import weir.model.Reading;

/** The series of a table's named queues, or of its kinds. Only so many names get their own, and the rest share one. */
final class PlaceSeries {
    static final int MAX_NAMES = 50;
    static final String OTHER = "(other)";

    private static final int MAX_NAME_LENGTH = 200;

    /** A name that gave way sooner would make Prometheus keep a new series for each that passes by. */
    private static final Duration KEPT_WHILE_IDLE = Duration.ofHours(1);

    private final Dimension dimension;
    private final Map<String, Instant> busyAt = new HashMap<>();
    private final Map<String, Moves> moves = new HashMap<>();

    PlaceSeries(Dimension dimension) {
        this.dimension = dimension;
    }

    /** Takes a new reading, with all of the table's moves since the one before. */
    void take(Reading reading, Moves moved) {
        List<Place> places = places(reading);
        places.stream().map(PlaceSeries::nameOf).forEach(name -> busyAt.computeIfPresent(name, (_, _) -> reading.at()));
        Moves unplaced = moved;
        boolean room = true;
        for (Place place : places) {
            room = room && admit(nameOf(place), reading.at());
            // With no such column, the one place has every move.
            Moves latest = reading.breakdown().places().containsKey(dimension) ? place.latest() : moved;
            moves.merge(label(place.name()), latest, Moves::plus);
            unplaced = unplaced.minus(latest);
        }
        if (!unplaced.equals(Moves.NONE)) {
            moves.merge(OTHER, unplaced, Moves::plus);
        }
    }

    /** Names whose jobs are all at rest get the series that are left, and are the first to give way. */
    void takeIdle(Collection<String> names) {
        names.stream()
                .filter(name -> busyAt.size() < MAX_NAMES && name.length() <= MAX_NAME_LENGTH)
                .forEach(name -> {
                    busyAt.putIfAbsent(name, Instant.EPOCH);
                    moves.putIfAbsent(name, Moves.NONE);
                });
    }

    /** Returns false if there is no room. */
    private boolean admit(String name, Instant now) {
        if (busyAt.containsKey(name) || name.length() > MAX_NAME_LENGTH) {
            return true;
        }
        if (busyAt.size() >= MAX_NAMES) {
            Map.Entry<String, Instant> idlest = busyAt.entrySet().stream()
                    .min(Comparator.comparing(Map.Entry::getValue))
                    .orElseThrow();
            if (idlest.getValue().plus(KEPT_WHILE_IDLE).isAfter(now)) {
                return false;
            }
            moves.remove(idlest.getKey());
            busyAt.remove(idlest.getKey());
        }
        busyAt.put(name, now);
        return true;
    }

    private List<Place> places(Reading reading) {
        return reading.breakdown()
                .places()
                .getOrDefault(dimension, List.of(reading.breakdown().whole()));
    }

    private static String nameOf(Place place) {
        return Objects.requireNonNullElse(place.name(), "");
    }

    /** Empty for the jobs that have no such name. */
    String label(@Nullable String name) {
        return name == null || name.isEmpty() ? "" : busyAt.containsKey(name) ? name : OTHER;
    }

    Collection<String> labels() {
        return moves.keySet();
    }

    void addTo(Scrape scrape, Labels connection, Reading reading) {
        moves.forEach((name, total) -> {
            Labels labels = connection.add(dimension.word(), name);
            Map.of(
                            "arrived", total.arrived(),
                            "started", total.started(),
                            "succeeded", total.succeeded(),
                            "failed", total.failed(),
                            "backed_off", total.backedOff(),
                            "returned", total.returned(),
                            "removed", total.removed())
                    .forEach((move, times) ->
                            scrape.add(Metric.MOVES_TOTAL, dimension, labels.add("move", move), Math.max(0, times)));
            // A reading leaves out a place with nothing to do, and that is a true zero.
            addCounts(scrape, labels, reading, null);
        });
        for (Place place : places(reading)) {
            String name = label(place.name());
            Labels labels = connection.add(dimension.word(), name);
            addCounts(scrape, labels, reading, place);
            Place.RunTimes runs = place.runTimes();
            // Percentiles of several places cannot be joined.
            if (runs != null && !name.equals(OTHER)) {
                scrape.add(Metric.RUN_P50_SECONDS, dimension, labels, runs.p50());
                scrape.add(Metric.RUN_P95_SECONDS, dimension, labels, runs.p95());
            }
        }
    }

    private void addCounts(Scrape scrape, Labels labels, Reading reading, @Nullable Place place) {
        if (reading.backlog() != null) {
            scrape.add(Metric.BACKLOG_JOBS, dimension, labels, place == null ? 0 : place.backlog());
            scrape.add(Metric.OLDEST_WAIT_SECONDS, dimension, labels, place == null ? 0 : place.oldestWait());
        }
        if (reading.counts().containsKey(JobState.RUNNING)) {
            scrape.add(Metric.WORKING_JOBS, dimension, labels, place == null ? 0 : place.atWork());
            scrape.add(Metric.STUCK_JOBS, dimension, labels, place == null ? 0 : place.expired());
        }
        if (reading.backingOff() != null) {
            scrape.add(Metric.BACKING_OFF_JOBS, dimension, labels, place == null ? 0 : place.backingOff());
        }
    }
}

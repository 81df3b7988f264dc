package weir.monitor.findings;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weir.model.Backlog;
import weir.model.Breakdown.Cell;
import weir.model.Dimension;
import weir.model.EpochSeconds;
import weir.model.JobState;
import weir.model.Place;
import weir.model.Rates;
import weir.model.Reading;

/** One reading, laid out as the places that the rules are asked about. */
final class Survey {
    /** No verdict comes from counts that are older than this. */
    private static final double MAX_AGE_SECONDS = 10;

    private final Reading reading;
    private final Backlog backlog;
    private final Setting setting;
    private final Site whole;
    private final Map<Dimension, List<Site>> sites = new EnumMap<>(Dimension.class);
    private final Map<Dimension, Map<@Nullable String, List<Cell>>> cells = new EnumMap<>(Dimension.class);

    /** A place that is new gets an entry in {@code byPlace}. */
    Survey(
            Reading reading,
            Backlog backlog,
            Setting setting,
            Activity ofWhole,
            Map<Dimension.Value, Activity> byPlace) {
        this.reading = reading;
        this.backlog = backlog;
        this.setting = setting;
        Place all = reading.breakdown().whole();
        whole = new Site(
                this,
                null,
                all,
                backlog.size().value(),
                backlog.waits().oldest(),
                Math.max(all.atWork(), reading.atWork()),
                reading.flow().rates(),
                reading.flow().trend(),
                ofWhole);
        for (Dimension dimension : Dimension.values()) {
            List<Site> its = new ArrayList<>();
            for (Place place : reading.breakdown().by(dimension)) {
                if (place.name() != null && isWorthAsking(dimension, place)) {
                    Dimension.Value id = new Dimension.Value(dimension, place.name());
                    Rates trend = place.trend();
                    its.add(new Site(
                            this,
                            id,
                            place,
                            place.backlog(),
                            place.oldestWait(),
                            place.atWork(),
                            place.backlog() > 0 && trend != null && trend.isSparse() ? trend : place.rates(),
                            trend,
                            byPlace.computeIfAbsent(id, _ -> new Activity())));
                }
            }
            sites.put(dimension, its);
        }
    }

    /** The one named queue that is watched is the whole. Tenants can be many, and few have trouble of their own. */
    private boolean isWorthAsking(Dimension dimension, Place place) {
        return switch (dimension) {
            case QUEUE -> setting.scope() == null;
            case TENANT ->
                (place.failures() != null && place.failures().jobs() > 2)
                        || 20 * place.passedOver() > reading.breakdown().whole().passedOver();
            default -> true;
        };
    }

    Reading reading() {
        return reading;
    }

    Backlog backlog() {
        return backlog;
    }

    Setting setting() {
        return setting;
    }

    Site whole() {
        return whole;
    }

    List<Site> by(Dimension dimension) {
        return sites.getOrDefault(dimension, List.of());
    }

    List<Site> parts() {
        return sites.values().stream().flatMap(List::stream).toList();
    }

    List<Cell> cellsOf(Dimension.@Nullable Value id) {
        if (id == null) {
            return reading.breakdown().cells();
        }
        return cells.computeIfAbsent(id.dimension(), this::groupCells).getOrDefault(id.name(), List.of());
    }

    private Map<@Nullable String, List<Cell>> groupCells(Dimension dimension) {
        Map<@Nullable String, List<Cell>> groups = new HashMap<>();
        for (Cell cell : reading.breakdown().cells()) {
            groups.computeIfAbsent(cell.names().of(dimension), _ -> new ArrayList<>())
                    .add(cell);
        }
        return groups;
    }

    double now() {
        return EpochSeconds.seconds(reading.at());
    }

    double countedAt() {
        return EpochSeconds.seconds(backlog.size().asOf());
    }

    boolean isTooOld() {
        return reading.server().isFarBehind() || now() - countedAt() > MAX_AGE_SECONDS;
    }

    /** Where no index leads to the running jobs, those from before the watch are found by the first count. */
    boolean mayMissRunningJobs() {
        return reading.states().contains(JobState.RUNNING) && !reading.counts().containsKey(JobState.RUNNING);
    }

    /** The jobs a second that came and went unseen in the last minute, if they are enough to matter. */
    double unseenPerSecond() {
        Rates minute = whole.place().trend();
        long jobs = reading.breakdown().unplaced();
        return minute == null || jobs <= 0.02 * minute.moves().attemptsEnded() ? 0 : jobs / minute.seconds();
    }

    /** In seconds; infinite where there is none. */
    double target() {
        return setting.target().isPositive() ? setting.target().toMillis() / 1000.0 : Double.POSITIVE_INFINITY;
    }
}

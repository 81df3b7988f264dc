package weir.ui.overview;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.AbstractList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;
import weir.history.HistorySamples;
import weir.history.Resolution;
import weir.model.ChartSample;
import weir.model.Format;
import weir.model.Timeline;
import weir.scale.TimeRange;
import weir.ui.chart.ChartPoints;
import weir.ui.chart.TimeView;
import weir.ui.kit.QueueContext;

/**
 * Loads the recorded history that the charts show from before this connection opened. It reads off the FX thread, for a
 * range somewhat wider than the view.
 */
final class HistoryLoader {
    private static final long STALE_MILLIS = 60_000;

    /** Whatever makes a read out of date when it changes. */
    private record Key(
            Resolution resolution,
            long revision,
            Comparison comparison,
            ZoneId zone,
            long minute,
            List<ChartSample> lastHourEnds) {}

    private record Loaded(
            Key key,
            TimeRange range,
            long liveFrom,
            HistorySamples samples,
            List<ChartSample> earlier,
            @Nullable String problem) {}

    private final QueueContext context;
    private final TimeView view;
    private final ObservableValue<Comparison> comparison;
    private final Runnable changed;
    private Timeline timeline = Timeline.EMPTY;
    private @Nullable Loaded loaded;
    private boolean reading;

    HistoryLoader(QueueContext context, TimeView view, ObservableValue<Comparison> comparison, Runnable changed) {
        this.context = context;
        this.view = view;
        this.comparison = comparison;
        this.changed = changed;
        view.subscribe(_ -> readIfNeeded());
        comparison.subscribe(this::readIfNeeded);
    }

    /** The stored past, followed by the watch's own samples. */
    ChartPoints<ChartSample> points(Timeline latest) {
        timeline = latest;
        if (loaded == null
                || loaded.problem() != null
                || !loaded.key().lastHourEnds().equals(lastHourEnds())) {
            return new ChartPoints<>(latest, ChartSample::millis, ChartSample::reconstructed);
        }
        List<ChartSample> before = loaded.samples().all();
        int first = latest.indexAt(loaded.liveFrom());
        List<ChartSample> all = new AbstractList<>() {
            @Override
            public ChartSample get(int index) {
                return index < before.size() ? before.get(index) : latest.get(first + index - before.size());
            }

            @Override
            public int size() {
                return before.size() + latest.size() - first;
            }
        };
        HistorySamples stored = loaded.samples();
        return new ChartPoints<>(
                all, ChartSample::millis, ChartSample::reconstructed, stored.simulatedUntil(), stored.peakSeconds());
    }

    /** The time to compare with, moved to lie under the view. */
    ChartPoints<ChartSample> earlier() {
        boolean current = loaded != null && loaded.key().comparison() == comparison.getValue();
        return new ChartPoints<>(
                loaded != null && current ? loaded.earlier() : List.of(), ChartSample::millis, _ -> false);
    }

    /** Such as "peaks of each 5m", if each point in view stands for more than ten seconds; otherwise empty. */
    String describeResolution() {
        Resolution resolution =
                loaded == null ? Resolution.SECOND : loaded.samples().resolution();
        return loaded == null || view.getValue().from() >= loaded.liveFrom() || resolution.seconds() <= 10
                ? ""
                : "peaks of each " + Format.duration(resolution.seconds());
    }

    /** Such as "grey: the day before"; empty if there is no comparison. */
    String describeComparison() {
        String when = comparison.getValue().title.toLowerCase(Locale.ROOT);
        return comparison.getValue() == Comparison.NONE
                ? ""
                : (earlier().all().isEmpty() ? "nothing is known of " : "grey: ") + when;
    }

    List<String> notes() {
        String problem = context.recording().problem();
        if (problem == null && loaded != null) {
            problem = loaded.problem();
        }
        if (problem != null) {
            return List.of(problem);
        }
        boolean farBack =
                view.now() - view.getValue().from() > Duration.ofHours(1).toMillis();
        return farBack ? context.recording().notes(true) : List.of();
    }

    private List<ChartSample> lastHour() {
        return timeline.stream().takeWhile(ChartSample::reconstructed).toList();
    }

    private List<ChartSample> lastHourEnds() {
        List<ChartSample> hour = lastHour();
        return hour.isEmpty()
                ? hour
                : Stream.of(hour.getFirst(), hour.getLast()).toList();
    }

    /** One read at a time: a drag asks for many ranges, and only the last matters. */
    private void readIfNeeded() {
        if (reading || view.now() == 0) {
            return;
        }
        TimeRange shown = view.getValue();
        TimeRange wide = new TimeRange(shown.from() - shown.length() / 4, shown.to() + shown.length() / 4);
        Instant from = Instant.ofEpochMilli(wide.from());
        Instant to = Instant.ofEpochMilli(wide.to());
        Instant now = Instant.ofEpochMilli(view.now());
        Key key = new Key(
                HistorySamples.resolution(Instant.ofEpochMilli(shown.from()), Instant.ofEpochMilli(shown.to()), now),
                context.history().revision(),
                comparison.getValue(),
                context.zone().getValue(),
                view.now() / STALE_MILLIS,
                lastHourEnds());
        if (loaded != null
                && loaded.key().equals(key)
                && loaded.range().contains(shown.from())
                && loaded.range().contains(shown.to())) {
            return;
        }
        List<ChartSample> lastHour = lastHour();
        long liveFrom = lastHour.size() < timeline.size()
                ? timeline.get(lastHour.size()).millis()
                : view.now();
        reading = true;
        Instant storedUntil = Instant.ofEpochMilli(liveFrom);
        context.inBackground(
                () -> {
                    HistorySamples stored =
                            HistorySamples.read(context.history(), from, storedUntil, to, key.resolution(), lastHour);
                    return new Loaded(key, wide, liveFrom, stored, earlier(key, from, to, now), null);
                },
                this::finishRead,
                failure -> finishRead(
                        new Loaded(key, wide, liveFrom, HistorySamples.NONE, List.of(), failure.sentence())));
    }

    private List<ChartSample> earlier(Key key, Instant from, Instant to, Instant now) {
        int days = key.comparison().days;
        if (days == 0) {
            return List.of();
        }
        Instant then = from.atZone(key.zone()).minusDays(days).toInstant();
        Instant until = to.atZone(key.zone()).minusDays(days).toInstant();
        // As coarse as the view, so that peaks are compared with peaks.
        Resolution kept = Resolution.finest(then, until, now, Integer.MAX_VALUE);
        Resolution resolution = kept.compareTo(key.resolution()) > 0 ? kept : key.resolution();
        return HistorySamples.read(context.history(), then, until, until, resolution, List.of())
                .daysLater(days, key.zone());
    }

    private void finishRead(Loaded result) {
        loaded = result;
        reading = false;
        changed.run();
    }
}

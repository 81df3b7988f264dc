package weir.ui.chart;

import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.beans.value.ObservableValueBase;
import org.jspecify.annotations.Nullable;
import weir.scale.TimeRange;

/** The range and crosshair that several charts share. It follows the present until someone pans or zooms away. */
public final class TimeView extends ObservableValueBase<TimeRange> {
    private static final long MIN_RANGE_MILLIS = 10_000;
    /** Room for a projection grows in steps of the span divided by this, so that the axis seldom moves. */
    private static final int AHEAD_PARTS = 12;

    private static final int MAX_PARTS_AHEAD = 6;

    private final ObservableValue<ZoneId> zone;
    private final ObjectProperty<@Nullable Long> crosshair = new SimpleObjectProperty<>();
    private final long maxRangeMillis;
    private List<Marker> markers = List.of();
    private Duration preset;
    private long span;
    private long now;
    private long projected;
    private long partsAhead;
    /** Null while following the present. */
    private @Nullable TimeRange fixedRange;

    /** Nothing older than {@code kept} can be brought into view. */
    public TimeView(Duration preset, Duration maxRange, ObservableValue<ZoneId> zone) {
        this.preset = preset;
        this.span = preset.toMillis();
        this.maxRangeMillis = maxRange.toMillis();
        this.zone = zone;
    }

    @Override
    public TimeRange getValue() {
        return fixedRange != null ? fixedRange : new TimeRange(now - span, liveEnd());
    }

    private long liveEnd() {
        return now + partsAhead * span / AHEAD_PARTS;
    }

    public long now() {
        return now;
    }

    public ObservableValue<ZoneId> zone() {
        return zone;
    }

    /** The time under the pointer, if it is over any of the charts. */
    ObjectProperty<@Nullable Long> crosshair() {
        return crosshair;
    }

    List<Marker> markers() {
        return markers;
    }

    /** They show when the view next advances. */
    public void mark(List<Marker> newMarkers) {
        markers = newMarkers;
    }

    public Duration preset() {
        return preset;
    }

    /** Whether the view is the preset's span up to the present. */
    public boolean isLive() {
        return fixedRange == null && span == preset.toMillis();
    }

    /** Moves the present on, with room after it for a projection of that length, or for none. */
    public void advance(long nowMillis, long projectedMillis) {
        now = nowMillis;
        projected = projectedMillis;
        partsAhead = projected == 0 ? 0 : Math.max(partsAhead, partsNeeded());
        fireValueChangedEvent();
    }

    private long partsNeeded() {
        return Math.min(MAX_PARTS_AHEAD, Math.ceilDiv(Math.min(projected, span) * AHEAD_PARTS, span));
    }

    public void choose(Duration newPreset) {
        preset = newPreset;
        backToLive();
    }

    public void backToLive() {
        follow(preset.toMillis());
    }

    private void follow(long newSpan) {
        fixedRange = null;
        span = Math.clamp(newSpan, MIN_RANGE_MILLIS, maxRangeMillis);
        partsAhead = partsNeeded();
        fireValueChangedEvent();
    }

    /** Holds the view on a range, widened or moved as far as it must be to lie within what is kept. */
    public void show(TimeRange wanted) {
        long length = Math.clamp(wanted.length(), MIN_RANGE_MILLIS, maxRangeMillis);
        long from = Math.clamp(wanted.at(0.5) - length / 2, now - maxRangeMillis, liveEnd() - length);
        fixedRange = new TimeRange(from, from + length);
        fireValueChangedEvent();
    }

    /** Scales the range about a time that stays where it is. A factor below 1 zooms in. */
    void zoom(double factor, long about) {
        TimeRange range = getValue();
        double allowed = Math.max(factor, (double) MIN_RANGE_MILLIS / range.length());
        TimeRange wanted = new TimeRange(
                about - Math.round((about - range.from()) * allowed),
                about + Math.round((range.to() - about) * allowed));
        if (factor > 1 && wanted.to() >= now) {
            follow(fixedRange == null ? Math.round(span * factor) : wanted.length());
        } else {
            show(wanted);
        }
    }

    /** Zooms about the middle or, while following the present, without leaving it. */
    void zoom(double factor) {
        if (fixedRange == null) {
            follow(Math.round(span * factor));
        } else {
            zoom(factor, fixedRange.at(0.5));
        }
    }

    /** Moves by a part of the range; negative is into the past. Reaching the present follows it again. */
    void pan(double fraction) {
        TimeRange range = getValue();
        long shift = Math.round(range.length() * fraction);
        if (shift < 0 || range.to() + shift < liveEnd()) {
            show(new TimeRange(range.from() + shift, range.to() + shift));
        } else if (fixedRange != null) {
            follow(range.length() == liveEnd() - now + span ? span : range.length());
        }
    }
}

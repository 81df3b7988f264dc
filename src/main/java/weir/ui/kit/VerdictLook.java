package weir.ui.kit;

import org.kordamp.ikonli.feather.Feather;
import weir.queue.Headline;
import weir.queue.Snapshot;

/**
 * How a verdict is drawn.
 *
 * @param tone a style class: quiet, good, calm, warn or bad
 */
public record VerdictLook(String tone, Feather icon) {
    public static VerdictLook of(Snapshot snapshot, Headline headline) {
        if (snapshot.stale()) {
            return new VerdictLook("bad", Feather.CLOUD_OFF);
        }
        if (headline.failing()) {
            return new VerdictLook("bad", Feather.ALERT_TRIANGLE);
        }
        return switch (snapshot.verdict()) {
            case IDLE -> new VerdictLook("quiet", Feather.MOON);
            case KEEPING_UP -> new VerdictLook("good", Feather.CHECK_CIRCLE);
            case DRAINING -> new VerdictLook("calm", Feather.TRENDING_DOWN);
            case FALLING_BEHIND -> new VerdictLook("warn", Feather.TRENDING_UP);
            case STALLED, HANDOFF_STUCK -> new VerdictLook("bad", Feather.ALERT_OCTAGON);
            case NO_DATA ->
                snapshot.reading() != null && snapshot.reading().unseenQueue() != null
                        ? new VerdictLook("warn", Feather.HELP_CIRCLE)
                        : new VerdictLook("quiet", Feather.LOADER);
        };
    }
}

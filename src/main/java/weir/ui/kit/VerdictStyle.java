package weir.ui.kit;

import org.kordamp.ikonli.feather.Feather;
import weir.model.Headline;
import weir.model.Snapshot;

/**
 * How a verdict is drawn.
 *
 * @param tone a style class: quiet, good, calm, warn or bad
 */
public record VerdictStyle(String tone, Feather icon) {
    public static VerdictStyle of(Snapshot snapshot, Headline headline) {
        if (snapshot.stale()) {
            return new VerdictStyle("bad", Feather.CLOUD_OFF);
        }
        if (headline.failing()) {
            return new VerdictStyle("bad", Feather.ALERT_TRIANGLE);
        }
        return switch (snapshot.verdict()) {
            case IDLE -> new VerdictStyle("quiet", Feather.MOON);
            case KEEPING_UP -> new VerdictStyle("good", Feather.CHECK_CIRCLE);
            case DRAINING -> new VerdictStyle("calm", Feather.TRENDING_DOWN);
            case FALLING_BEHIND -> new VerdictStyle("warn", Feather.TRENDING_UP);
            case LATE -> new VerdictStyle("warn", Feather.CLOCK);
            case PAUSED, BLOCKED -> new VerdictStyle("warn", Feather.PAUSE_CIRCLE);
            case FAILING -> new VerdictStyle("bad", Feather.ALERT_TRIANGLE);
            case STALLED, HANDOFF_STUCK, UNSERVED -> new VerdictStyle("bad", Feather.ALERT_OCTAGON);
            case NO_DATA ->
                snapshot.reading() != null && snapshot.reading().unseenQueue() != null
                        ? new VerdictStyle("warn", Feather.HELP_CIRCLE)
                        : new VerdictStyle("quiet", Feather.LOADER);
        };
    }
}

package weir.ui.kit;

import org.kordamp.ikonli.feather.Feather;
import weir.model.Finding;
import weir.model.Severity;
import weir.model.Snapshot;

/**
 * How a verdict is drawn.
 *
 * @param tone a style class: quiet, good, calm, warn or bad
 */
public record VerdictStyle(String tone, Feather icon) {
    public static VerdictStyle of(Finding finding) {
        return new VerdictStyle(
                finding.severity() == Severity.CRITICAL ? "bad" : "warn",
                switch (finding.what()) {
                    case STALLED, HANDOFF_STUCK, UNSERVED -> Feather.ALERT_OCTAGON;
                    case FALLING_BEHIND -> Feather.TRENDING_UP;
                    case LATE -> Feather.CLOCK;
                    case PAUSED -> Feather.PAUSE_CIRCLE;
                    case UNSURE -> Feather.HELP_CIRCLE;
                    default -> Feather.ALERT_TRIANGLE;
                });
    }

    /** Green only where there is no finding, and the numbers are fresh. */
    public static VerdictStyle of(Snapshot snapshot) {
        if (snapshot.stale()) {
            return new VerdictStyle("bad", Feather.CLOUD_OFF);
        }
        if (!snapshot.findings().isEmpty()) {
            return of(snapshot.findings().getFirst());
        }
        return switch (snapshot.verdict()) {
            case IDLE -> new VerdictStyle("quiet", Feather.MOON);
            case KEEPING_UP -> new VerdictStyle("good", Feather.CHECK_CIRCLE);
            case DRAINING -> new VerdictStyle("calm", Feather.TRENDING_DOWN);
            case FALLING_BEHIND -> new VerdictStyle("warn", Feather.TRENDING_UP);
            default ->
                snapshot.reading() != null && snapshot.reading().unseenQueue() != null
                        ? new VerdictStyle("warn", Feather.HELP_CIRCLE)
                        : new VerdictStyle("quiet", Feather.LOADER);
        };
    }
}

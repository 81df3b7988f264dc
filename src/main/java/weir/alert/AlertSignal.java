package weir.alert;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;
import weir.model.Durations;
import weir.model.Finding;
import weir.model.Format;
import weir.model.Severity;
import weir.model.UsageException;

/** What a rule can watch. The usual rules stay quiet through a burst of tens of thousands that clears in minutes. */
public enum AlertSignal {
    HANDOFF_AGE("Handoff age", Unit.SECONDS, 1200, 60),
    BACKLOG("Backlog", Unit.JOBS, 50_000, 120),
    DRAIN_TIME("Drain time", Unit.SECONDS, 3600, 900),
    EXPIRED_LEASES("Expired leases", Unit.JOBS, 0, 300),
    FAILURE_SHARE("Failure share", Unit.PERCENT, 20, 120),
    STALLED("Stalled or stuck", Unit.NONE, 0, 45),
    FAILING("Failing", Unit.NONE, 0, 45),
    UNSERVED("Unserved", Unit.NONE, 0, 45),
    BLOCKED("Blocked", Unit.NONE, 0, 300),
    LATE("Late", Unit.NONE, 0, 120),
    FALLING_BEHIND("Falling behind", Unit.NONE, 0, 300),
    NO_DATA("No data", Unit.NONE, 0, 60);

    private static final int USUAL_CLEAR_SECONDS = 60;

    enum Unit {
        SECONDS,
        JOBS,
        PERCENT,
        NONE
    }

    final Unit unit;
    private final String title;
    private final double usualLimit;
    private final int usualHoldSeconds;

    AlertSignal(String title, Unit unit, double usualLimit, int usualHoldSeconds) {
        this.title = title;
        this.unit = unit;
        this.usualLimit = usualLimit;
        this.usualHoldSeconds = usualHoldSeconds;
    }

    public String title() {
        return title;
    }

    @JsonValue
    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Fixed for each rule, so that an alert's end takes the same routes as its raising. */
    public Severity severity() {
        return switch (this) {
            case STALLED, FAILING, UNSERVED, FAILURE_SHARE, NO_DATA -> Severity.CRITICAL;
            case HANDOFF_AGE, BACKLOG, DRAIN_TIME, EXPIRED_LEASES, BLOCKED, LATE, FALLING_BEHIND -> Severity.WARNING;
        };
    }

    public boolean hasLimit() {
        return unit != Unit.NONE;
    }

    /** Whether the finding breaks this signal's rule. Attempts that fail only now and then wake nobody. */
    boolean isRaisedBy(Finding finding) {
        return switch (finding.what()) {
            case STALLED, HANDOFF_STUCK -> this == STALLED;
            case FAILING -> this == FAILING && finding.severity() == Severity.CRITICAL;
            case UNSERVED -> this == UNSERVED;
            case BLOCKED -> this == BLOCKED;
            case LATE -> this == LATE;
            case FALLING_BEHIND -> this == FALLING_BEHIND;
            default -> false;
        };
    }

    public AlertRule usual() {
        // A usual burst is late, and falls behind while it arrives.
        boolean enabled = this != LATE && this != FALLING_BEHIND;
        return new AlertRule(this, enabled, usualLimit, usualHoldSeconds, USUAL_CLEAR_SECONDS);
    }

    /** A limit in words that {@link #parse} reads back. */
    public String spell(double limit) {
        return switch (unit) {
            case SECONDS -> Format.duration(limit);
            case JOBS -> Format.count(Math.round(limit));
            case PERCENT -> (limit == Math.rint(limit) ? String.valueOf((long) limit) : String.valueOf(limit)) + "%";
            case NONE -> "";
        };
    }

    /** Reads a limit as a person types it: "15m", "50,000", "2.5 %". */
    public double parse(String typed) {
        String text = typed.replaceAll("[\\s\\p{Z}]", "");
        return switch (unit) {
            case SECONDS -> (double) Durations.parse(typed).toSeconds();
            case JOBS -> {
                if (!text.matches("\\d{1,12}|\\d{1,3}([,.'’]\\d{3}){1,3}")) {
                    throw new UsageException(
                            "\"" + typed + "\" is not a number of jobs. Give a whole number, such as 50000.");
                }
                yield Double.parseDouble(text.replaceAll("\\D", ""));
            }
            case PERCENT -> {
                if (!text.matches("\\d{1,2}([.,]\\d{1,2})?%?")) {
                    throw new UsageException(
                            "\"" + typed + "\" is not a share. Give a percentage below 100, such as 20%.");
                }
                yield Double.parseDouble(text.replace("%", "").replace(',', '.'));
            }
            case NONE -> 0;
        };
    }
}

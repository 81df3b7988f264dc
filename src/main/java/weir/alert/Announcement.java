package weir.alert;

import java.util.List;
import java.util.stream.Collectors;

/** Alerts of one signal that were all raised, or all ended in the same way, told as one message. */
public record Announcement(List<Alert> alerts) {
    private static final int MAX_NAMED = 8;

    public Alert first() {
        return alerts.getFirst();
    }

    /** Such as "Failing in queue webhooks", or "Unserved in 12 places". */
    public String title() {
        return alerts.size() == 1
                ? first().title()
                : first().signal().title() + " in " + (alerts.size() < RuleEvaluator.MAX_PLACES ? "" : "at least ")
                        + alerts.size() + " places";
    }

    /** The evidence, or how the alerts ended. */
    public String sentence() {
        if (alerts.size() == 1) {
            return first().isActive() ? first().sentence() : first().outcome() + ".";
        }
        String places =
                alerts.stream().limit(MAX_NAMED).map(Announcement::place).collect(Collectors.joining("; "))
                        + (alerts.size() > MAX_NAMED ? "; and " + (alerts.size() - MAX_NAMED) + " more." : ".");
        return first().isActive()
                ? places + " In " + place(first()) + ": " + first().sentence()
                : (first().cleared() ? "cleared in " : "no longer watched in ") + places;
    }

    private static String place(Alert alert) {
        return alert.place().isEmpty() ? "the whole table" : alert.place();
    }

    /** On one line. */
    public String text() {
        return (first().isActive() ? "ALERT " : "OVER ") + title() + ": " + sentence();
    }
}

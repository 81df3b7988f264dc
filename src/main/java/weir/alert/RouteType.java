package weir.alert;

import java.util.List;
import weir.model.Spelling;
import weir.model.UsageException;
import weir.model.Worded;

/** What a route's receiver understands. */
public enum RouteType implements Worded {
    SLACK("Slack", "The Slack webhook"),
    PAGERDUTY("PagerDuty", "PagerDuty"),
    JSON("JSON", "The JSON webhook");

    private final String title;
    private final String receiver;

    RouteType(String title, String receiver) {
        this.title = title;
        this.receiver = receiver;
    }

    static RouteType parse(String typed) {
        return Spelling.find(typed, List.of(values()), RouteType::word)
                .orElseThrow(() -> new UsageException("A route's \"type\" must be slack, pagerduty or json."));
    }

    public String title() {
        return title;
    }

    /** As the subject of a sentence. */
    public String receiver() {
        return receiver;
    }

    /** Whether it gets each alert by its key, so that a repeat does no harm. Slack gets prose for people. */
    boolean isKeyed() {
        return this != SLACK;
    }
}

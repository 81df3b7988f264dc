package weir.alert;

import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import tools.jackson.databind.node.ObjectNode;
import weir.model.Format;
import weir.store.JsonFiles;

/** The JSON that each type of route gets. It is kept on disk until it is taken, so the routing key is added last. */
final class Payloads {
    private static final int JSON_VERSION = 1;

    /** PagerDuty's limit. */
    private static final int MAX_SUMMARY = 1024;

    private static final Duration WORTH_MENTIONING = Duration.ofMinutes(5);
    private static final String TEST = "This is a test from Weir. Alerts will arrive here.";

    private Payloads() {}

    /** The same for one queue, rule and place, whichever Weir works it out. Receivers keep it: never change it. */
    static String key(AlertSubject subject, Alert alert) {
        return "weir-" + alert.signal().word() + "-"
                + UUID.nameUUIDFromBytes((subject.id() + "\n" + alert.place()).getBytes(StandardCharsets.UTF_8));
    }

    static String slack(String queue, String text) {
        // Slack reads <...> as links and mentions, and only these three as escapes.
        String escaped = ("[" + queue + "] " + text)
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;");
        return object().put("text", escaped).put("mrkdwn", false).toString();
    }

    /** For a route that gets each alert by its key. */
    static String keyed(RouteType type, AlertSubject subject, Alert alert, String key) {
        Map<String, String> place = RouteFilter.placeOf(subject, alert);
        if (type == RouteType.JSON) {
            ObjectNode event = event(alert.isActive() ? "raised" : "ended", key, subject.description())
                    .put("connection", subject.connection())
                    .put("rule", alert.signal().word())
                    .put("severity", alert.signal().severity().word())
                    .put("title", alert.title())
                    .put("sentence", alert.sentence())
                    .put("raised", time(alert.raised()))
                    .put("ended", alert.ended() == null ? null : time(alert.ended()))
                    .put("cleared", alert.cleared());
            place.forEach(event.putObject("place")::put);
            return event.toString();
        }
        if (!alert.isActive()) {
            return pagerDuty("resolve", key).toString();
        }
        ObjectNode trigger = trigger(
                key,
                "[" + subject.connection() + "] " + alert.title() + ": " + alert.sentence(),
                subject.description(),
                alert.signal().severity().word());
        ObjectNode payload = trigger.withObjectProperty("payload")
                .put("timestamp", time(alert.raised()))
                .put("group", subject.connection())
                .put("class", alert.signal().word());
        if (!alert.place().isEmpty()) {
            payload.put("component", shortened(alert.place()));
        }
        place.forEach(payload.putObject("custom_details").put("evidence", alert.sentence())::put);
        return trigger.toString();
    }

    static List<String> test(RouteType type, String queue) {
        String key = "weir-test-" + UUID.randomUUID();
        return switch (type) {
            case SLACK -> List.of(slack(queue, TEST));
            case JSON -> List.of(event("test", key, queue).put("sentence", TEST).toString());
            case PAGERDUTY ->
                List.of(
                        trigger(key, TEST, queue, "info").toString(),
                        pagerDuty("resolve", key).toString());
        };
    }

    /** Adds what is only known at sending: PagerDuty's key, or for Slack's readers how late the text is. */
    static String complete(Route route, String body, Instant written) {
        ObjectNode whole = (ObjectNode) JsonFiles.MAPPER.readTree(body);
        Duration late = Duration.between(written, Instant.now());
        if (route.type() == RouteType.PAGERDUTY) {
            whole.put("routing_key", route.secretKey());
        } else if (route.type() == RouteType.SLACK && late.compareTo(WORTH_MENTIONING) >= 0) {
            whole.put(
                    "text",
                    whole.path("text").asString() + " This was held up for "
                            + Format.duration((double) late.toSeconds()) + ".");
        }
        return whole.toString();
    }

    private static ObjectNode event(String what, String key, String source) {
        return object().put("version", JSON_VERSION)
                .put("event", what)
                .put("key", key)
                .put("source", source);
    }

    private static ObjectNode pagerDuty(String action, String key) {
        return object().put("event_action", action).put("dedup_key", key);
    }

    private static ObjectNode trigger(String key, String summary, String source, String severity) {
        ObjectNode trigger = pagerDuty("trigger", key).put("client", "Weir");
        trigger.putObject("payload")
                .put("summary", shortened(summary))
                .put("source", shortened(source))
                .put("severity", severity);
        return trigger;
    }

    private static String shortened(String text) {
        return text.length() <= MAX_SUMMARY
                ? text
                : text.substring(0, MAX_SUMMARY - 1).replaceFirst("\\p{Cs}$", "") + "…";
    }

    private static String time(Instant at) {
        return at.truncatedTo(ChronoUnit.SECONDS).toString();
    }

    private static ObjectNode object() {
        return JsonFiles.MAPPER.createObjectNode();
    }
}

package weir.cli;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import weir.alert.Alert;
import weir.alert.AlertService;
import weir.alert.AlertSignal;
import weir.alert.Response;
import weir.alert.Responses;
import weir.alert.SharedAlerts;
import weir.model.Dimension;
import weir.model.Format;
import weir.model.Spelling;
import weir.model.UsageException;
import weir.service.QueueService;

@Command(name = "alerts", description = "Lists a queue's alerts, and acknowledges or silences them.")
final class AlertsCommand extends SourceCommand implements Runnable {
    static final class Change {
        @Option(
                names = "--acknowledge",
                paramLabel = "RULE|all",
                description = "Say that you have its active alerts in hand.")
        private @Nullable String acknowledge;

        @Option(names = "--silence", paramLabel = "RULE|all", description = "Send none of its alerts for a while.")
        private @Nullable String silence;

        @Option(names = "--unsilence", paramLabel = "RULE|all", description = "Lift its silences.")
        private @Nullable String unsilence;
    }

    @ArgGroup
    private Change change = new Change();

    @Option(names = "--place", paramLabel = "PLACE", description = "Only in one place, such as \"queue webhooks\".")
    private @Nullable String place;

    @Option(
            names = "--for",
            paramLabel = "DURATION",
            description = "How long a silence lasts: 1h unless given, 30d at most.")
    private Duration length = Duration.ofHours(1);

    @Option(names = "--note", paramLabel = "TEXT", description = "A few words for the others.")
    private String note = "";

    @Option(names = "--limit", paramLabel = "N", description = "The most to list (default: 50).")
    private int limit = 50;

    @Option(names = "--json", description = "Print one JSON object.")
    private boolean json;

    record ResponseJson(String who, @Nullable String role, String note, String at) {}

    record SilenceJson(
            @Nullable String rule,
            @Nullable String place,
            String until,
            String who,
            @Nullable String role,
            String note) {}

    record AlertJson(
            String rule,
            String place,
            String raised,
            @Nullable String ended,
            boolean cleared,
            String sentence,
            @Nullable ResponseJson acknowledged,
            boolean silenced) {}

    record ListJson(List<AlertJson> alerts, List<SilenceJson> silences) {}

    @Override
    public void run() {
        UsageException.throwIf(limit < 1, "--limit must be at least 1.");
        UsageException.throwIf(place != null && place.isBlank(), "--place is empty. Give it a value, or leave it out.");
        try (QueueService queue = openQueue()) {
            AlertService alerts = queue.watcher().alerts();
            Instant now = queue.jobs().now();
            queue.team().readAlerts(alerts, now).ifPresent(err()::println);
            List<Response> responses = responses(alerts, now);
            responses.forEach(alerts::respond);
            if (!responses.isEmpty()) {
                alerts.read(now);
            }
            alerts.problems().forEach(err()::println);
            print(alerts, now);
        }
    }

    private List<Response> responses(AlertService alerts, Instant now) {
        if (change.silence != null) {
            return List.of(Response.silencing(rule(change.silence), place(), now, length, note));
        }
        if (change.acknowledge != null) {
            AlertSignal rule = rule(change.acknowledge);
            return some(
                    "No active alert",
                    alerts.all().stream()
                            .filter(alert -> alert.isActive()
                                    && (rule == null || alert.signal() == rule)
                                    && isHere(alert.place()))
                            .map(alert -> Response.acknowledging(alert, now, note)));
        }
        if (change.unsilence != null) {
            AlertSignal rule = rule(change.unsilence);
            return some(
                    "No silence",
                    alerts.responses().silencesAt(now).stream()
                            .filter(silence ->
                                    (rule == null || rule.name().equals(silence.signal())) && isHere(silence.place()))
                            .map(silence -> silence.lifting(now)));
        }
        return List.of();
    }

    private static List<Response> some(String none, Stream<Response> found) {
        List<Response> responses = found.toList();
        UsageException.throwIf(responses.isEmpty(), none + " fits that, so nothing was done.");
        return responses;
    }

    private @Nullable String place() {
        String typed = place == null ? null : place.strip();
        UsageException.throwIf(
                typed != null && Stream.of(Dimension.values()).noneMatch(each -> typed.startsWith(each.word() + " ")),
                "Give --place as the list names it, such as \"queue webhooks\".");
        return typed;
    }

    private boolean isHere(@Nullable String other) {
        return place == null || Objects.equals(place(), other);
    }

    /** Null for all. */
    private static @Nullable AlertSignal rule(String typed) {
        List<AlertSignal> rules = List.of(AlertSignal.values());
        return typed.strip().equalsIgnoreCase("all")
                ? null
                : Spelling.find(typed, rules, AlertSignal::word)
                        .orElseThrow(() -> new UsageException("There is no rule \"" + typed + "\". Give all, or one of "
                                + rules.stream().map(AlertSignal::word).collect(Collectors.joining(", ")) + "."));
    }

    private void print(AlertService alerts, Instant now) {
        Responses responses = alerts.responses();
        List<Alert> listed = alerts.all().stream()
                .filter(alert -> isHere(alert.place()))
                .limit(limit)
                .toList();
        if (json) {
            out().println(Json.of(new ListJson(
                    listed.stream().map(alert -> json(alert, responses, now)).toList(),
                    responses.silencesAt(now).stream().map(AlertsCommand::json).toList())));
            return;
        }
        alerts.shared()
                .filter(SharedAlerts::isShared)
                .map(SharedAlerts::status)
                .filter(status -> !status.isEmpty())
                .ifPresent(out()::println);
        responses
                .silencesAt(now)
                .forEach(silence -> out().println(
                                silence.title() + " is silenced until " + silence.until() + " " + silence.byline()));
        for (Alert alert : listed) {
            out().println(Format.printable(alert.raised() + "  " + alert.title() + ", " + alert.outcome()
                    + (responses.silenceOf(alert, now).isPresent() ? ", silenced" : "")));
            out().println("  " + Format.printable(alert.sentence()));
            responses
                    .acknowledgementOf(alert)
                    .ifPresent(each -> out().println("  Acknowledged at " + each.until() + " " + each.byline()));
        }
        if (listed.isEmpty()) {
            out().println(
                            "No alert is on record. Weir checks the rules only while a window or \"weir record\" watches.");
        }
    }

    private static AlertJson json(Alert alert, Responses responses, Instant now) {
        return new AlertJson(
                alert.signal().word(),
                alert.place(),
                alert.raised().toString(),
                Objects.toString(alert.ended(), null),
                alert.cleared(),
                alert.sentence(),
                responses
                        .acknowledgementOf(alert)
                        .map(each -> new ResponseJson(
                                each.who(),
                                each.role(),
                                each.note(),
                                each.until().toString()))
                        .orElse(null),
                responses.silenceOf(alert, now).isPresent());
    }

    private static SilenceJson json(Response silence) {
        return new SilenceJson(
                silence.signal() == null ? null : silence.signal().toLowerCase(Locale.ROOT),
                silence.place(),
                silence.until().toString(),
                silence.who(),
                silence.role(),
                silence.note());
    }
}

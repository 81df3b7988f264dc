package weir.alert;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import weir.model.UsageException;
import weir.store.JsonFiles;

/** Reads routes from a file or the environment, and writes them. Errors quote neither a URL nor a key. */
public final class Routes {
    public static final int MAX_ROUTES = 50;
    private static final int VERSION = 2;

    /** @param url format 1's only field: a Slack webhook for every alert */
    record Stored(
            int version, @Nullable String url, @Nullable List<@Nullable Entry> routes) {}

    record Entry(
            @Nullable String type,
            @Nullable String url,
            @Nullable String key,
            @Nullable String severity,
            @Nullable String only) {}

    private Routes() {}

    static List<Route> read(Path file) {
        Stored stored;
        try {
            stored = JsonFiles.read(file, Stored.class, VERSION);
        } catch (UsageException wrong) {
            // Beyond where the mistake is, the parser's words may quote a secret.
            String sentence = String.valueOf(wrong.getMessage());
            throw sentence.contains("there is no such key") && !sentence.contains("://")
                    ? wrong
                    : new UsageException(sentence.replaceFirst(
                            "(?s)( has a mistake(?: on line \\d+)?).*",
                            "$1. It must be JSON with \"version\": 2 and a list of \"routes\"; mend it or remove it."));
        }
        List<Route> routes = new ArrayList<>();
        if (stored.url() != null) {
            routes.add(naming(file.toString(), () -> Route.slack(text(stored.url()))));
        }
        for (Entry entry : Objects.requireNonNullElse(stored.routes(), List.<@Nullable Entry>of())) {
            if (entry != null) {
                routes.add(naming(
                        file + ", route " + (routes.size() + 1),
                        () -> Route.parse(
                                RouteType.parse(text(entry.type())),
                                text(entry.url()),
                                text(entry.key()),
                                text(entry.severity()),
                                text(entry.only()))));
            }
        }
        if (routes.size() > MAX_ROUTES) {
            throw new UsageException(file + " has more than " + MAX_ROUTES + " routes.");
        }
        return List.copyOf(routes);
    }

    static void write(Path file, List<Route> routes) {
        List<@Nullable Entry> entries = new ArrayList<>();
        for (Route route : routes) {
            entries.add(new Entry(
                    route.type().word(),
                    route.url().secretUrl().toString(),
                    route.secretKey().isEmpty() ? null : route.secretKey(),
                    route.severity().word(),
                    route.only().names().isEmpty() ? null : route.only().text()));
        }
        JsonFiles.write(file, new Stored(VERSION, null, entries));
    }

    /** A server's routes, which hold for all of its queues. */
    public static List<Route> fromEnvironment(Map<String, String> environment) {
        String file = environment.getOrDefault("WEIR_ROUTES", "").strip();
        List<Route> routes = new ArrayList<>(file.isEmpty() ? List.of() : read(Path.of(file)));
        for (RouteType type : RouteType.values()) {
            String variable = switch (type) {
                case SLACK -> "WEIR_WEBHOOK";
                case PAGERDUTY -> "WEIR_PAGERDUTY_KEY";
                case JSON -> "WEIR_JSON_WEBHOOK";
            };
            String value = environment.getOrDefault(variable, "");
            boolean pages = type == RouteType.PAGERDUTY;
            String url = pages ? environment.getOrDefault("WEIR_PAGERDUTY_URL", "") : value;
            if (!value.isBlank()) {
                routes.add(naming(variable, () -> Route.parse(type, url, pages ? value : "", "", "")));
            }
        }
        return List.copyOf(routes);
    }

    private static Route naming(String origin, Supplier<Route> parse) {
        try {
            return parse.get();
        } catch (UsageException wrong) {
            throw new UsageException(origin + ": " + wrong.getMessage());
        }
    }

    private static String text(@Nullable String given) {
        return Objects.requireNonNullElse(given, "");
    }
}

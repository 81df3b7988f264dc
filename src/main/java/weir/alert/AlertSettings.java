package weir.alert;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.store.AtomicFile;
import weir.store.JsonFiles;

/** One queue's rules and routes. The routes are secrets and have a file of their own, so that the rules can be passed around. */
public record AlertSettings(Path folder, String name) {
    private static final int VERSION = 1;

    record RulesFile(int version, @Nullable List<@Nullable AlertRule> rules) {}

    public static List<AlertRule> usualRules() {
        return Arrays.stream(AlertSignal.values()).map(AlertSignal::usual).toList();
    }

    public Path rulesFile() {
        return folder.resolve(name + ".json");
    }

    private Path routesFile() {
        return folder.resolve(name + ".webhook.json");
    }

    /** A rule for every signal: the usual one where the file has none. */
    public List<AlertRule> rules() {
        return Files.exists(rulesFile()) ? rulesIn(rulesFile()) : usualRules();
    }

    public static List<AlertRule> rulesIn(Path file) {
        return completed(Objects.requireNonNullElse(
                JsonFiles.read(file, RulesFile.class, VERSION).rules(), List.of()));
    }

    /** What this computer remembers of the team's rules. */
    Path teamFile() {
        return folder.resolve(name + ".team.json");
    }

    static List<AlertRule> completed(List<? extends @Nullable AlertRule> stored) {
        Map<AlertSignal, AlertRule> rules = new EnumMap<>(AlertSignal.class);
        for (AlertRule rule : stored) {
            if (rule != null) {
                rules.putIfAbsent(rule.signal(), rule);
            }
        }
        usualRules().forEach(usual -> rules.putIfAbsent(usual.signal(), usual));
        return List.copyOf(rules.values());
    }

    public List<Route> routes() {
        return Files.exists(routesFile()) ? Routes.read(routesFile()) : List.of();
    }

    /** Sentences on files that someone has named after one of these, and that Weir does not read. */
    List<String> misnamed(List<String> names) {
        List<String> sentences = new ArrayList<>();
        for (String file : Objects.requireNonNullElse(folder.toFile().list(), new String[0])) {
            String stem = file.replaceFirst("(\\.webhook)?\\.json$", "");
            // The demo's files are really named so.
            if (!stem.equals(file) && !stem.equals("demo") && names.stream().anyMatch(stem::equalsIgnoreCase)) {
                sentences.add(folder.resolve(file) + " is not read. To use it for this queue, rename it to " + name
                        + file.substring(stem.length()) + ".");
            }
        }
        return sentences;
    }

    boolean isSaved() {
        return Files.exists(rulesFile()) || Files.exists(routesFile());
    }

    /**
     * Takes the other's routes if this has none, and each of its rules that is still the usual one here.
     *
     * @return false if both had set one of them differently, in which case the one here stays
     */
    boolean merge(AlertSettings other) {
        List<AlertRule> merged = new ArrayList<>();
        boolean agreed = true;
        Iterator<AlertRule> others = other.rules().iterator();
        for (AlertRule ours : rules()) {
            AlertRule theirs = others.next();
            AlertRule usual = ours.signal().usual();
            merged.add(ours.equals(usual) ? theirs : ours);
            agreed &= theirs.equals(usual) || theirs.equals(merged.getLast());
        }
        List<List<Route>> routes = Stream.of(routes(), other.routes())
                .filter(some -> !some.isEmpty())
                .distinct()
                .toList();
        save(merged, routes.isEmpty() ? List.of() : routes.getFirst());
        return agreed && routes.size() <= 1;
    }

    void setAside() {
        AtomicFile.setAside(rulesFile(), "merged");
        AtomicFile.setAside(routesFile(), "merged");
    }

    /** Both files can be read by their owner only. Neither is written if either cannot be read. */
    public void save(List<AlertRule> rules, List<Route> routes) {
        rules();
        routes();
        JsonFiles.write(rulesFile(), new RulesFile(VERSION, List.copyOf(rules)));
        Routes.write(routesFile(), routes);
    }
}

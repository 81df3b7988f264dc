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
import weir.model.UsageException;
import weir.store.AtomicFile;
import weir.store.JsonFiles;

/** One queue's rules and webhook. The webhook has a file of its own, so that the rules can be passed around. */
public record AlertSettings(Path folder, String name) {
    private static final int VERSION = 1;

    record RulesFile(int version, @Nullable List<@Nullable AlertRule> rules) {}

    record WebhookFile(int version, @Nullable String url) {}

    public static List<AlertRule> usualRules() {
        return Arrays.stream(AlertSignal.values()).map(AlertSignal::usual).toList();
    }

    public Path rulesFile() {
        return folder.resolve(name + ".json");
    }

    private Path webhookFile() {
        return folder.resolve(name + ".webhook.json");
    }

    /** A rule for every signal: the usual one where the file has none. */
    public List<AlertRule> rules() {
        List<@Nullable AlertRule> stored = Files.exists(rulesFile())
                ? JsonFiles.read(rulesFile(), RulesFile.class, VERSION).rules()
                : null;
        Map<AlertSignal, AlertRule> rules = new EnumMap<>(AlertSignal.class);
        for (AlertRule rule : stored == null ? List.<AlertRule>of() : stored) {
            if (rule != null) {
                rules.putIfAbsent(rule.signal(), rule);
            }
        }
        usualRules().forEach(usual -> rules.putIfAbsent(usual.signal(), usual));
        return List.copyOf(rules.values());
    }

    public @Nullable Webhook webhook() {
        try {
            String url = Files.exists(webhookFile())
                    ? JsonFiles.read(webhookFile(), WebhookFile.class, VERSION).url()
                    : null;
            return url == null ? null : Webhook.parse(url);
        } catch (UsageException mayQuoteTheSecret) {
            throw new UsageException(webhookFile()
                    + " cannot be read. It must hold \"version\": 1 and a \"url\"; mend it or remove it.");
        }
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
        return Files.exists(rulesFile()) || Files.exists(webhookFile());
    }

    /**
     * Takes the other's webhook if this has none, and each of its rules that is still the usual one here.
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
        List<Webhook> webhooks =
                Stream.of(webhook(), other.webhook()).filter(Objects::nonNull).toList();
        save(merged, webhooks.isEmpty() ? null : webhooks.getFirst());
        return agreed && webhooks.stream().map(Webhook::secretUrl).distinct().count() <= 1;
    }

    void setAside() {
        AtomicFile.setAside(rulesFile(), "merged");
        AtomicFile.setAside(webhookFile(), "merged");
    }

    /** Both files can be read by their owner only. Neither is written if either cannot be read. */
    public void save(List<AlertRule> rules, @Nullable Webhook webhook) {
        rules();
        webhook();
        JsonFiles.write(rulesFile(), new RulesFile(VERSION, List.copyOf(rules)));
        JsonFiles.write(webhookFile(), new WebhookFile(VERSION, webhook == null ? null : webhook.secretUrl()));
    }
}

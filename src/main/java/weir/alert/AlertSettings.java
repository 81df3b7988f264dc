package weir.alert;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.model.UsageException;
import weir.store.JsonFiles;

/** One queue's rules and webhook. The webhook has a file of its own, so that the rules can be passed around. */
public final class AlertSettings {
    private static final int VERSION = 1;

    record RulesFile(int version, @Nullable List<@Nullable AlertRule> rules) {}

    record WebhookFile(int version, @Nullable String url) {}

    private final Path rulesFile;
    private final Path webhookFile;

    public AlertSettings(Path folder, String name) {
        rulesFile = folder.resolve(name + ".json");
        webhookFile = folder.resolve(name + ".webhook.json");
    }

    public static List<AlertRule> usualRules() {
        return Arrays.stream(AlertSignal.values()).map(AlertSignal::usual).toList();
    }

    public Path rulesFile() {
        return rulesFile;
    }

    /** A rule for every signal: the usual one where the file has none. */
    public List<AlertRule> rules() {
        List<@Nullable AlertRule> stored = Files.exists(rulesFile)
                ? JsonFiles.read(rulesFile, RulesFile.class, VERSION).rules()
                : null;
        return usualRules().stream()
                .map(usual -> {
                    for (AlertRule rule : stored == null ? List.<AlertRule>of() : stored) {
                        if (rule != null && rule.signal() == usual.signal()) {
                            return rule;
                        }
                    }
                    return usual;
                })
                .toList();
    }

    public @Nullable Webhook webhook() {
        try {
            String url = Files.exists(webhookFile)
                    ? JsonFiles.read(webhookFile, WebhookFile.class, VERSION).url()
                    : null;
            return url == null ? null : Webhook.parse(url);
        } catch (UsageException mayQuoteTheSecret) {
            throw new UsageException(
                    webhookFile + " cannot be read. It must hold \"version\": 1 and a \"url\"; mend it or remove it.");
        }
    }

    /** Starts as a copy of other settings, unless these have a file already. */
    void startFrom(AlertSettings other) {
        if (Stream.of(rulesFile, webhookFile).noneMatch(Files::exists)
                && Stream.of(other.rulesFile, other.webhookFile).anyMatch(Files::exists)) {
            save(other.rules(), other.webhook());
        }
    }

    /** Both files can be read by their owner only. Neither is written if either cannot be read. */
    public void save(List<AlertRule> rules, @Nullable Webhook webhook) {
        rules();
        webhook();
        JsonFiles.write(rulesFile, new RulesFile(VERSION, List.copyOf(rules)));
        JsonFiles.write(webhookFile, new WebhookFile(VERSION, webhook == null ? null : webhook.secretUrl()));
    }
}

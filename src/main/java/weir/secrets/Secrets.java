package weir.secrets;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Masks the values of keys such as "password", and the passwords in URLs, in any text and in linear time. */
public final class Secrets {
    public static final String MASK = "***";

    /** Knows the usual keys only. Text from a queue's rows goes through {@code MappedQueue.secrets()}. */
    public static final Secrets USUAL = new Secrets(new SecretKeys(List.of()));

    private static final Pattern TYPED_URL = Pattern.compile("(?m)^((?>.*?://[^:/\\s]*+:)).*@");
    private static final Pattern TYPED_SETTING =
            Pattern.compile("(?i)((?:password|\\bpwd)(?:(?:'?, '|\\s)*+=|\"\\s*:)).*");

    /**
     * A secret's place in a text.
     *
     * @param name its key, or what kind of secret it is
     * @param mask what stands in its place: quoted where JSON needs that
     */
    public record Span(String name, int start, int end, String mask) {}

    private static final Set<String> REMEMBERED = ConcurrentHashMap.newKeySet();

    private final SecretKeys keys;

    private Secrets(SecretKeys keys) {
        this.keys = keys;
    }

    /** Knows these keys besides the usual ones. */
    public static Secrets of(@Nullable Collection<String> extraKeys) {
        remember(extraKeys);
        return extraKeys == null || extraKeys.isEmpty() ? USUAL : new Secrets(new SecretKeys(extraKeys));
    }

    /** Adds a mapping's keys to those that {@link #known} masks. */
    public static void remember(@Nullable Collection<String> extraKeys) {
        if (extraKeys != null) {
            REMEMBERED.addAll(extraKeys);
        }
    }

    /**
     * Knows the keys of every mapping used so far. It is for the log and server messages, which have no one mapping.
     */
    public static Secrets known() {
        return new Secrets(new SecretKeys(REMEMBERED));
    }

    /**
     * For Weir's own messages, which may repeat a connection string as it was typed. It hides the rest of the line,
     * since a shell may have split the password at its spaces.
     */
    public static String hide(String message) {
        return TYPED_SETTING
                .matcher(TYPED_URL.matcher(message).replaceAll("$1***@"))
                .replaceAll("$1***");
    }

    public @Nullable String maskNullable(@Nullable String text) {
        return text == null ? null : mask(text);
    }

    /** The text may be cut off anywhere. JSON stays JSON. */
    public String mask(String text) {
        return mask(text, find(text));
    }

    /** A column's value: all of it is masked if the column's name is a secret key. */
    public String mask(String column, String value) {
        return mask(value, find(column, value));
    }

    /** The text with just those spans masked, which must be in order. */
    public static String mask(String text, List<Span> spans) {
        if (spans.isEmpty()) {
            return text;
        }
        StringBuilder masked = new StringBuilder();
        int copied = 0;
        for (Span span : spans) {
            masked.append(text, copied, span.start()).append(span.mask());
            copied = span.end();
        }
        return masked.append(text, copied, text.length()).toString();
    }

    /** In order, and with none overlapping another. */
    public List<Span> find(String text) {
        List<Span> spans = SecretShape.findAll(text);
        // A quick test first, since lists mask every row that they read and most rows hold no secret.
        if (keys.mayBeIn(text) || text.contains(":/") || text.contains(":\\") || text.contains("Failing row")) {
            spans.addAll(0, new SecretScanner(keys, text).scan());
        }
        spans.sort(Comparator.comparingInt(Span::start).thenComparingInt(span -> -span.end()));
        List<Span> merged = new ArrayList<>();
        for (Span span : spans) {
            if (merged.isEmpty() || span.start() >= merged.getLast().end()) {
                merged.add(span);
            } else if (span.end() > merged.getLast().end()) {
                Span first = merged.removeLast();
                merged.add(new Span(first.name(), first.start(), span.end(), first.mask()));
            }
        }
        return merged;
    }

    public List<Span> find(String column, String value) {
        return keys.kind(column).masks(value) ? List.of(new Span(column, 0, value.length(), MASK)) : find(value);
    }
}

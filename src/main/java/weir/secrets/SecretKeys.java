package weir.secrets;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells from a key's words whether its value is a secret, however the key is spelt: apiKey, X-Api-Key, API_KEY. */
final class SecretKeys {
    enum Kind {
        PLAIN,
        /**
         * The value is often no secret, as in "max_tokens: 500" or "pass: 2", so a number or a sentence is not masked.
         */
        AMBIGUOUS,
        SECRET;

        private static final Pattern EMPTY_VALUE = Pattern.compile("(?i)|null|nil|none|undefined|true|false|\\[]|\\{}");
        private static final Pattern NUMBER = Pattern.compile("-?[0-9]{1,10}(\\.[0-9]++)?");

        boolean masks(CharSequence value) {
            return this != PLAIN
                    && !EMPTY_VALUE.matcher(value).matches()
                    && (this == SECRET || !NUMBER.matcher(value).matches());
        }
    }

    private static final Pattern WORD_BREAK = Pattern.compile(
            "[^\\p{L}\\p{N}]++|(?<=\\p{Ll})(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll})|(?<=\\p{L})(?=\\p{N})|(?<=\\p{N})(?=\\p{L})");

    /** Matches a word's end, for keys that are run together, such as PGPASSWORD. */
    private static final Pattern SECRET_WORD = Pattern.compile(".*(password|passwd|passphrase|passcode|pwd|secret"
            + "|authori[sz]ation|credential|cookie|jwt|bearer"
            + "|(api|access|private|secret|signing|encryption|master|license|account|subscription|auth)key)s?"
            + "|.*token|.*secretkeybase|(amz|goog)signature");

    private static final Pattern NO_WORD = Pattern.compile("[^\\p{L}\\p{N}]++");

    private static final List<String> STEMS =
            List.of("pass", "pwd", "secret", "auth", "credential", "cookie", "jwt", "bearer", "key", "token", "sig");

    private static final Set<String> AMBIGUOUS_LAST_WORDS = Set.of("tokens", "pass", "auth", "sig");

    /** A key that ends in one of these describes a secret and does not hold it: token_count, TokenExpiredError. */
    private static final Set<String> HARMLESS_LAST_WORDS = Set.of(("id ids name type kind count total limit length size"
                    + " usage used budget cost ttl at on in time date expiry expires expiration expired url uri endpoint"
                    + " path file arn scope status state policy version required enabled valid invalid missing failed"
                    + " failure denied error exception warning reset refresh job worker service provider mailer email")
            .split(" "));

    private final List<String> extra;

    SecretKeys(Collection<String> extra) {
        this.extra = extra.stream().map(key -> String.join("", words(key))).toList();
    }

    /** False only if the text holds no secret key. Far quicker than {@link #kind}. */
    boolean mayBeIn(String text) {
        String lower = text.toLowerCase(Locale.ROOT);
        for (String stem : STEMS) {
            if (lower.contains(stem)) {
                return true;
            }
        }
        return !extra.isEmpty()
                && extra.stream().anyMatch(NO_WORD.matcher(lower).replaceAll("")::contains);
    }

    Kind kind(String key) {
        if (!mayBeIn(key)) {
            return Kind.PLAIN;
        }
        List<String> words = words(key);
        if (words.isEmpty()) {
            return Kind.PLAIN;
        }
        if (extra.stream().anyMatch(name -> endsWith(words, name))) {
            return Kind.SECRET;
        }
        if (HARMLESS_LAST_WORDS.contains(words.getLast())) {
            return Kind.PLAIN;
        }
        String previous = "";
        for (String word : words) {
            if (SECRET_WORD.matcher(word).matches()
                    || SECRET_WORD.matcher(previous + word).matches()) {
                return Kind.SECRET;
            }
            previous = word;
        }
        return AMBIGUOUS_LAST_WORDS.contains(words.getLast()) ? Kind.AMBIGUOUS : Kind.PLAIN;
    }

    /** By whole words, so that "pin" covers card_pin and not spin. */
    private static boolean endsWith(List<String> words, String name) {
        int left = name.length();
        for (String word : words.reversed()) {
            left -= word.length();
            if (left <= 0 || !name.startsWith(word, left)) {
                return left == 0 && name.startsWith(word);
            }
        }
        return false;
    }

    private static List<String> words(String key) {
        return Arrays.stream(WORD_BREAK.split(key))
                .filter(word -> !word.isEmpty())
                .map(word -> word.toLowerCase(Locale.ROOT))
                .toList();
    }
}

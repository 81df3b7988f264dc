package weir.connect;

import java.util.regex.Pattern;

/** Hides passwords in text that may repeat what the user typed, such as a usage error. */
public final class Secrets {
    private static final Pattern IN_URL = Pattern.compile("(://[^:/\\s]*:).*@");
    /** To the end of the line, since a shell may have split a password at its spaces. */
    private static final Pattern IN_SETTING =
            Pattern.compile("(?i)((?:password|\\bpwd)(?:(?:'?, '|\\s)*+=|\"\\s*:)).*");

    private Secrets() {}

    public static String hide(String text) {
        return IN_SETTING.matcher(IN_URL.matcher(text).replaceAll("$1***@")).replaceAll("$1***");
    }
}

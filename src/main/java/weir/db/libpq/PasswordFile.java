package weir.db.libpq;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import weir.db.tls.FilePermissions;

/** libpq's {@code .pgpass}, read by its rules. The driver's own reader ignores the file's permissions. */
public record PasswordFile(Path file) {
    private static final String FIELD = "((?:[^:\\\\]|\\\\.)*+)";
    private static final Pattern LINE =
            Pattern.compile("(?s)(?!#)" + (FIELD + ":").repeat(4) + "((?:[^:\\\\]|\\\\.?)*+)");

    public static PasswordFile of(Source source, LibpqEnvironment environment) {
        return new PasswordFile(source.get(Keyword.PASSFILE).map(Path::of).orElse(environment.passwordFile()));
    }

    /** The password on the first line that fits a source with one host. */
    public Optional<String> find(Source source) {
        if (!Files.isRegularFile(file) || !FilePermissions.isOwnersAlone(file)) {
            return Optional.empty();
        }
        List<String> wanted = List.of(source.host(), source.port(), source.database(), source.user());
        return LibpqEnvironment.lines(file).stream()
                .map(LINE::matcher)
                .filter(line -> line.lookingAt() && matches(line, wanted))
                .findFirst()
                .map(line -> unescaped(line.group(5)))
                .filter(password -> !password.isEmpty());
    }

    /** What to tell the user when the file gave no password. */
    public String advice() {
        return Files.isRegularFile(file) && !FilePermissions.isOwnersAlone(file)
                ? file + " was ignored, because others have access to it: run chmod 600 on it."
                : "Give one, or put it in PGPASSWORD or " + file + ".";
    }

    private static boolean matches(Matcher line, List<String> wanted) {
        return IntStream.range(0, wanted.size())
                .allMatch(i -> line.group(i + 1).equals("*")
                        || unescaped(line.group(i + 1)).equals(wanted.get(i)));
    }

    private static String unescaped(String field) {
        return field.replaceAll("(?s)\\\\(.)", "$1");
    }
}

package weir.jobs;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import weir.model.UsageException;

/** A range of attempt numbers, both ends included. */
public record AttemptRange(int least, int most) {
    private static final Pattern TYPED =
            Pattern.compile("(>=?|≥)?(\\d{1,9})(?:(\\+|ormore)|(?:-|–|to|\\.\\.)(\\d{1,9}))?");

    public static AttemptRange exactly(int attempt) {
        return new AttemptRange(attempt, attempt);
    }

    public static AttemptRange atLeast(int attempt) {
        return new AttemptRange(attempt, Integer.MAX_VALUE);
    }

    /** Reads "3", "3+", ">2" or "2-4". */
    public static AttemptRange parse(String text) {
        Matcher typed = TYPED.matcher(text.toLowerCase(Locale.ROOT).replaceAll("\\s", ""));
        if (!typed.matches() || (typed.group(1) != null && typed.group(4) != null)) {
            throw new UsageException("\"" + text + "\" is not an attempt. Write 3, 3+ or 2-4.");
        }
        int first = Integer.parseInt(typed.group(2));
        if (typed.group(4) != null) {
            int second = Integer.parseInt(typed.group(4));
            return new AttemptRange(Math.min(first, second), Math.max(first, second));
        }
        if (typed.group(1) == null && typed.group(3) == null) {
            return exactly(first);
        }
        return atLeast(">".equals(typed.group(1)) ? first + 1 : first);
    }

    /** As {@link #parse} reads it. */
    public String text() {
        if (most == least) {
            return String.valueOf(least);
        }
        return least + (most == Integer.MAX_VALUE ? "+" : "-" + most);
    }
}

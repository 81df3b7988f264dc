package weir.queue;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/** Finds a name as someone typed it, and suggests what a mistyped one may have been meant to be. */
public final class Spelling {
    private static final int LONGEST = 100;

    private Spelling() {}

    /** The one with that very name or, failing that, the first with it in any letter case and without the spaces around it. */
    public static <T> Optional<T> find(String typed, Collection<T> among, Function<T, String> name) {
        return among.stream()
                .filter(each -> name.apply(each).equals(typed))
                .findFirst()
                .or(() -> among.stream()
                        .filter(each -> name.apply(each).equalsIgnoreCase(typed.strip()))
                        .findFirst());
    }

    /** A space and the question "Did you mean …?", or nothing if no name is close. */
    public static String suggest(String typed, Collection<String> names) {
        String plain = plain(typed);
        if (plain.isEmpty() || plain.length() > LONGEST) {
            return "";
        }
        return names.stream()
                .filter(name -> distance(plain, plain(name)) <= Math.max(1, plain.length() / 3)
                        || (plain.length() >= 4 && plain(name).startsWith(plain)))
                .min(Comparator.comparingInt(name -> distance(plain, plain(name))))
                .map(name -> " Did you mean \"" + name + "\"?")
                .orElse("");
    }

    private static String plain(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[\\s_-]", "");
    }

    /** The fewest insertions, deletions, replacements and swaps of neighbours that turn one into the other. */
    private static int distance(String a, String b) {
        int[][] cost = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int k = 0; k <= b.length(); k++) {
                if (i == 0 || k == 0) {
                    cost[i][k] = i + k;
                    continue;
                }
                int replaced = cost[i - 1][k - 1] + (a.charAt(i - 1) == b.charAt(k - 1) ? 0 : 1);
                cost[i][k] = Math.min(replaced, Math.min(cost[i - 1][k], cost[i][k - 1]) + 1);
                if (i > 1 && k > 1 && a.charAt(i - 1) == b.charAt(k - 2) && a.charAt(i - 2) == b.charAt(k - 1)) {
                    cost[i][k] = Math.min(cost[i][k], cost[i - 2][k - 2] + 1);
                }
            }
        }
        return cost[a.length()][b.length()];
    }
}

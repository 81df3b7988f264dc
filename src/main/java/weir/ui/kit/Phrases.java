package weir.ui.kit;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import weir.action.rules.ActionType;

/** Builds the lists that the window's sentences hold. */
public final class Phrases {
    private static final Pattern EMOJI =
            Pattern.compile("\\p{IsEmoji_Presentation}\\x{FE0F}?|\\p{IsExtended_Pictographic}\\x{FE0F}");

    private Phrases() {}

    /** Such as "a, b and c". */
    public static String joined(List<String> words) {
        return String.join(", ", words).replaceFirst(", (?=[^,]*$)", " and ");
    }

    /** Each action's name in lower case, such as "retry". */
    public static List<String> actionNames() {
        return Stream.of(ActionType.values())
                .map(type -> type.title().toLowerCase(Locale.ROOT))
                .toList();
    }

    /** Such as "retry, requeue and cancel". */
    public static String actions() {
        return joined(actionNames());
    }

    /** With each emoji as its name, such as [fire]. JavaFX draws a box or nothing for one on most Linux desktops. */
    public static String withoutEmoji(String text) {
        return EMOJI.matcher(text)
                .replaceAll(emoji ->
                        "[" + Character.getName(emoji.group().codePointAt(0)).toLowerCase(Locale.ROOT) + "]");
    }
}

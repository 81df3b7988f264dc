package weir.ui.kit;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import weir.action.rules.ActionType;

/** Builds the lists that the window's sentences hold. */
public final class Phrases {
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
}

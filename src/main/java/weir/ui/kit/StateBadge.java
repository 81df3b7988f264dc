package weir.ui.kit;

import javafx.scene.control.Label;
import javafx.scene.layout.Region;
import weir.model.JobState;

/** A state's colour beside its word, since colour alone says nothing to some readers. */
public final class StateBadge extends Label {
    private final Region dot = new Region();

    public StateBadge(JobState state) {
        this(state, state.title());
    }

    public StateBadge(JobState state, String words) {
        getStyleClass().add("state-badge");
        setGraphic(dot);
        show(state, words);
    }

    /** Shows another state or other words, such as the raw text of an unknown state. Table cells reuse one badge. */
    public void show(JobState state, String words) {
        dot.getStyleClass().setAll("dot", styleClass(state));
        setText(state == JobState.OTHER ? Phrases.withoutEmoji(words) : words);
    }

    /** The class that sets {@code -color-state} on a node and all within it, such as {@code state-failed}. */
    public static String styleClass(JobState state) {
        return "state-" + state.word();
    }
}

package weir.ui.overview;

import atlantafx.base.theme.Styles;
import java.util.List;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;
import weir.model.Doubt;
import weir.ui.kit.DoubtChoices;
import weir.ui.kit.Navigation;
import weir.ui.kit.Nodes;

/** The first open question about the counts, with its answers. It takes no room while there is none. */
final class DoubtsStrip extends HBox {
    private final Navigation navigation;
    private List<Doubt> shown = List.of();

    DoubtsStrip(Navigation navigation) {
        this.navigation = navigation;
        setId("doubts");
        getStyleClass().add("doubts");
        setMinHeight(USE_PREF_SIZE);
        Nodes.setShown(this, false);
    }

    void show(List<Doubt> doubts) {
        if (doubts.equals(shown)) {
            return;
        }
        shown = doubts;
        Nodes.setShown(this, !doubts.isEmpty());
        getChildren().clear();
        if (!doubts.isEmpty()) {
            Label question = Nodes.paragraph((doubts.size() > 1 ? "1 of " + doubts.size() + ": " : "")
                    + doubts.getFirst().sentence());
            question.setGraphic(Nodes.icon(Feather.HELP_CIRCLE));
            question.setMaxWidth(Double.MAX_VALUE);
            HBox answers = Nodes.row(6);
            answers.getChildren().addAll(DoubtChoices.of(doubts.getFirst(), navigation::answer));
            answers.getChildren()
                    .add(Nodes.button("Edit the mapping…", navigation::editMapping, Styles.SMALL, Styles.FLAT));
            answers.setMinWidth(USE_PREF_SIZE);
            getChildren().addAll(Nodes.growing(question), answers);
        }
    }
}

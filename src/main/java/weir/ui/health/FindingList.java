package weir.ui.health;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javafx.scene.Node;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import weir.health.HealthFinding;
import weir.health.HealthReport;
import weir.ui.kit.Nodes;
import weir.ui.kit.Placeholder;

/** A card for each finding. A refresh keeps the cards that stay, and with them the focus and the scroll position. */
final class FindingList extends VBox {
    private Map<String, FindingCard> cards = Map.of();

    FindingList() {
        super(10);
    }

    void show(HealthReport report) {
        Map<String, FindingCard> kept = new HashMap<>();
        List<Node> wanted = new ArrayList<>();
        for (HealthFinding finding : report.findings()) {
            FindingCard card = cards.get(finding.title());
            if (card == null || wanted.contains(card)) {
                card = new FindingCard();
            }
            card.show(finding);
            kept.put(finding.title(), card);
            wanted.add(card);
        }
        cards = kept;
        if (wanted.isEmpty()) {
            wanted.add(nothingFound(report));
        }
        if (!getChildren().equals(wanted)) {
            getChildren().setAll(wanted);
        }
    }

    private static Node nothingFound(HealthReport report) {
        Placeholder nothing = report.unseen().isEmpty()
                ? Placeholder.empty(
                        Feather.CHECK_CIRCLE,
                        "Nothing to mend",
                        "The queue's indexes, vacuum, locks and rights are in order.")
                : Placeholder.empty(
                        Feather.EYE_OFF,
                        "Nothing to mend in what Weir can see",
                        "That is no all clear. The list of checks says what Weir cannot see, and why.");
        setVgrow(nothing, Priority.ALWAYS);
        return Nodes.styled(nothing, "panel");
    }
}

package weir.ui.health;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javafx.scene.Node;
import javafx.scene.layout.VBox;
import weir.health.HealthFinding;
import weir.health.HealthReport;
import weir.ui.kit.Nodes;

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

        if (wanted.isEmpty() && !report.unseen().isEmpty()) {
            wanted.add(Nodes.paragraph("That is no all clear. The checks say what Weir cannot see, and why.", "warn"));
        }
        Nodes.setShown(this, !wanted.isEmpty());
        if (!getChildren().equals(wanted)) {
            getChildren().setAll(wanted);
        }
    }
}

package weir.ui.health;

import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import weir.health.HealthEvidence;
import weir.health.HealthFinding;
import weir.ui.kit.Nodes;

/** One finding: what is wrong, the evidence, and the SQL that mends it. */
final class FindingCard extends VBox {
    /** A table with hundreds of partitions has a statement for each. */
    private static final int STATEMENTS_SHOWN = 6;

    private final Label severity = Nodes.unshrinkable("");
    private final Label title = Nodes.paragraph("", "finding-title");
    private final Label effect = Nodes.paragraph("");
    private final FlowPane evidence = Nodes.styled(new FlowPane(), "evidence");
    private final Label advice = Nodes.paragraph("", "muted");
    private final Label statements = Nodes.paragraph("", "mono");
    private final HBox mend;
    private String sql = "";

    FindingCard() {
        getStyleClass().addAll("panel", "finding");
        statements.setMaxWidth(Double.MAX_VALUE);
        mend = Nodes.hbox(
                "mend", Nodes.growing(statements), Nodes.styled(new CopyButton("Copy SQL", () -> sql), "small"));
        getChildren().addAll(Nodes.hbox("panel-header", severity, title), effect, evidence, advice, mend);
    }

    void show(HealthFinding finding) {
        severity.setText(finding.severity().name());
        severity.getStyleClass().setAll("label", "severity", finding.severity().word());
        title.setText(finding.title());
        effect.setText(finding.effect());
        evidence.getChildren()
                .setAll(finding.evidence().stream().map(FindingCard::fact).toList());
        advice.setText(finding.mend().advice());
        sql = finding.mend().sql();
        List<String> all = finding.mend().statements();
        statements.setText(
                all.size() <= STATEMENTS_SHOWN
                        ? sql
                        : String.join("\n", all.subList(0, STATEMENTS_SHOWN - 2)) + "\n… and "
                                + (all.size() - STATEMENTS_SHOWN + 2) + " more, all of which are copied");
        Nodes.setShown(mend, !all.isEmpty());
    }

    private static Node fact(HealthEvidence fact) {
        return new VBox(
                Nodes.label(fact.label(), "muted", "small"),
                Nodes.label(fact.text(), fact.value() == null ? "muted" : "strong"));
    }
}

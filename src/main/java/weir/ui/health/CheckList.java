package weir.ui.health;

import java.util.Comparator;
import java.util.Map;
import javafx.scene.Node;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import weir.health.CheckOutcome;
import weir.health.HealthCheck;
import weir.health.HealthFinding;
import weir.health.HealthReport;
import weir.health.Severity;
import weir.model.Format;
import weir.ui.kit.Nodes;

/** Lists every health check with its outcome, so that "passed" can be told from "cannot see". */
final class CheckList extends GridPane {

    private static final int COLUMNS = 3;

    CheckList() {
        getStyleClass().add("check-cards");
        getColumnConstraints()
                .setAll(Nodes.grid(100.0 / COLUMNS, 100.0 / COLUMNS, 100.0 / COLUMNS)
                        .getColumnConstraints());
    }

    void show(HealthReport report) {
        getChildren().clear();
        report.outcomes().entrySet().stream()
                .sorted(Map.Entry.comparingByValue(Comparator.comparing(CheckOutcome::status)))
                .map(entry -> Nodes.styled(row(entry.getKey(), entry.getValue()), "panel"))
                .forEach(card ->
                        add(card, getChildren().size() % COLUMNS, getChildren().size() / COLUMNS));
    }

    private static Node row(HealthCheck check, CheckOutcome outcome) {
        return switch (outcome.status()) {
            case PASSED -> row(check, Feather.CHECK, "passed", "good", outcome.seen());
            case CANNOT_SEE -> row(check, Feather.EYE_OFF, "cannot see", "warn", outcome.summary());
            case FOUND -> {
                Severity worst = outcome.findings().stream()
                        .map(HealthFinding::severity)
                        .min(Comparator.naturalOrder())
                        .orElseThrow();
                yield row(
                        check,
                        worst == Severity.NOTICE ? Feather.INFO : Feather.ALERT_TRIANGLE,
                        Format.counted(outcome.findings().size(), "finding"),
                        switch (worst) {
                            case CRITICAL -> "bad";
                            case WARNING -> "warn";
                            case NOTICE -> "muted";
                        },
                        outcome.unseen() == null ? "" : outcome.unseen());
            }
        };
    }

    private static Node row(HealthCheck check, Feather icon, String status, String tone, String detail) {
        VBox words = new VBox(new HBox(6, Nodes.label(check.title(), "strong"), Nodes.label(status, tone)));
        if (!detail.isEmpty()) {
            words.getChildren().add(Nodes.paragraph(detail, "muted", "small"));
        }
        HBox row = new HBox(8, Nodes.icon(icon, tone), words);
        row.setId("check-" + check.word());
        return row;
    }
}

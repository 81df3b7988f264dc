package weir.ui.alert;

import java.util.List;
import javafx.event.ActionEvent;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBar.ButtonData;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.Label;
import javafx.scene.control.PasswordField;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.stage.Window;
import org.jspecify.annotations.Nullable;
import weir.alert.AlertRule;
import weir.alert.AlertSettings;
import weir.alert.Webhook;
import weir.model.UsageException;
import weir.ui.kit.Nodes;
import weir.ui.kit.QueueContext;

/** Edits a queue's alert rules and webhook. */
final class RulesDialog extends Dialog<ButtonType> {
    private static final ButtonType SAVE = new ButtonType("Save", ButtonData.OK_DONE);
    private static final ButtonType DEFAULTS = new ButtonType("Restore the usual rules", ButtonData.LEFT);

    private record Stored(List<AlertRule> rules, @Nullable Webhook webhook) {}

    private final QueueContext context;
    private final List<RuleRow> rows;
    private final PasswordField url = new PasswordField();
    private final Button test = Nodes.button("Send a test", () -> runOrShowMistake(this::test));
    private final Label outcome = Nodes.label("", "alert-outcome");

    static void open(QueueContext context, Window owner) {
        AlertSettings settings = context.alerts().settings();
        context.inBackground(
                () -> new Stored(settings.rules(), settings.webhook()),
                stored -> new RulesDialog(context, owner, stored).show(),
                context.notices().errorTitled("The alert rules cannot be edited"));
    }

    private RulesDialog(QueueContext context, Window owner, Stored stored) {
        this.context = context;
        initOwner(owner);
        setTitle("Alert rules for " + context.alerts().queue());
        GridPane grid = Nodes.styled(new GridPane(), "rules");
        for (String heading : List.of("Alert when", "is above", "for", "Clear after")) {
            grid.addRow(0, Nodes.label(heading, "strong"));
        }
        rows = stored.rules().stream().map(rule -> new RuleRow(rule, grid)).toList();
        url.setId("webhook");
        url.setAccessibleText("Webhook URL");
        url.setPromptText("https://hooks.slack.com/services/…");
        url.setText(stored.webhook() == null ? "" : stored.webhook().secretUrl());
        test.disableProperty().bind(url.textProperty().isEmpty());
        outcome.setWrapText(true);
        HBox webhook = Nodes.hbox("alert-line", Nodes.label("Webhook", "strong"), Nodes.growing(url), test);
        String help =
                "Optional. Alerts are posted there as Slack's JSON. The URL is kept in a file that only you can read.";
        VBox content = Nodes.vbox("alert-rules", grid, webhook, Nodes.label(help, "muted", "small"), outcome);
        getDialogPane().setContent(content);
        Nodes.addStylesheet(content, RulesDialog.class, "alert.css");
        getDialogPane().getButtonTypes().addAll(DEFAULTS, ButtonType.CANCEL, SAVE);
        stayOpenOn(DEFAULTS, () -> rows.forEach(RuleRow::restoreDefault));
        stayOpenOn(SAVE, this::save);
    }

    private void stayOpenOn(ButtonType button, Runnable action) {
        getDialogPane().lookupButton(button).addEventFilter(ActionEvent.ACTION, event -> {
            event.consume();
            runOrShowMistake(action);
        });
    }

    private void runOrShowMistake(Runnable action) {
        try {
            action.run();
        } catch (UsageException wrong) {
            showOutcome(String.valueOf(wrong.getMessage()), "bad");
        }
    }

    private void showOutcome(String sentence, String tone) {
        outcome.setText(sentence);
        Nodes.setTone(outcome, tone);
    }

    private void test() {
        Webhook webhook = Webhook.parse(url.getText());
        showOutcome("Sending…", "muted");
        context.inBackground(
                () -> webhook.test(context.alerts().queue()),
                failure ->
                        showOutcome(failure.orElse("The webhook took the test."), failure.isEmpty() ? "good" : "bad"),
                failure -> showOutcome(failure.sentence(), "bad"));
    }

    private void save() {
        List<AlertRule> rules = rows.stream().map(RuleRow::rule).toList();
        Webhook webhook = url.getText().isBlank() ? null : Webhook.parse(url.getText());
        context.background()
                .execute(
                        () -> context.alerts().settings().save(rules, webhook),
                        () -> setResult(SAVE),
                        failure -> showOutcome(failure.sentence(), "bad"));
    }
}

package weir.ui.alert;

import java.util.List;
import javafx.event.ActionEvent;
import javafx.scene.control.ButtonBar.ButtonData;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.Label;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.VBox;
import javafx.stage.Window;
import org.jspecify.annotations.Nullable;
import weir.alert.AlertRule;
import weir.alert.AlertSettings;
import weir.alert.Route;
import weir.alert.SharedAlerts;
import weir.model.UsageException;
import weir.ui.kit.Nodes;
import weir.ui.kit.QueueContext;

/** Edits a queue's alert rules and routes. */
final class RulesDialog extends Dialog<ButtonType> {
    private static final ButtonType SAVE = new ButtonType("Save", ButtonData.OK_DONE);
    private static final ButtonType DEFAULTS = new ButtonType("Restore the usual rules", ButtonData.LEFT);

    private record Stored(List<AlertRule> rules, List<Route> routes) {}

    private final QueueContext context;
    private final List<RuleRow> rows;
    private final RouteList routes;
    private final @Nullable TeamRulesPane team;
    private final TabPane pages = new TabPane();
    private final Label outcome = Nodes.label("", "alert-outcome");

    static void open(QueueContext context, Window owner) {
        AlertSettings settings = context.alerts().settings();
        context.inBackground(
                () -> new Stored(context.alerts().rules(), settings.routes()),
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
        routes = new RouteList(stored.routes(), row -> runOrShowMistake(() -> test(row.route())));
        team = context.alerts()
                .shared()
                .filter(SharedAlerts::isShared)
                .map(shared -> new TeamRulesPane(
                        shared, rows.stream().map(RuleRow::rule).toList()))
                .orElse(null);
        pages.getTabs()
                .addAll(List.of(
                        new Tab("Rules", team == null ? grid : new VBox(grid, team)), new Tab("Routes", routes)));
        pages.setTabClosingPolicy(TabPane.TabClosingPolicy.UNAVAILABLE);
        outcome.setWrapText(true);
        VBox content = Nodes.vbox("alert-rules", Nodes.growing(pages), outcome);
        getDialogPane().setContent(content);
        Nodes.addStylesheet(content, RulesDialog.class, "alert.css");
        getDialogPane().getButtonTypes().addAll(DEFAULTS, ButtonType.CANCEL, SAVE);
        stayOpenOn(DEFAULTS, () -> rows.forEach(RuleRow::restoreDefault));
        getDialogPane()
                .lookupButton(DEFAULTS)
                .visibleProperty()
                .bind(pages.getSelectionModel().selectedIndexProperty().isEqualTo(0));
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

    private void test(Route route) {
        showOutcome("Sending…", "muted");
        context.inBackground(
                () -> route.test(context.alerts().queue()),
                failure -> showOutcome(
                        failure.orElse(route.type().receiver() + " took the test."),
                        failure.isEmpty() ? "good" : "bad"),
                failure -> showOutcome(failure.sentence(), "bad"));
    }

    private void save() {
        int shown = pages.getSelectionModel().getSelectedIndex();
        // A mistake leaves its own page in view.
        pages.getSelectionModel().selectFirst();
        List<AlertRule> rules = rows.stream().map(RuleRow::rule).toList();
        Runnable publish = team == null ? () -> {} : team.publishing(rules);
        pages.getSelectionModel().selectLast();
        List<Route> typed = routes.routes();
        pages.getSelectionModel().select(shown);
        context.background()
                .execute(
                        () -> {
                            publish.run();
                            AlertSettings own = context.alerts().settings();
                            own.save(team == null ? rules : own.rules(), typed);
                        },
                        () -> setResult(SAVE),
                        failure -> showOutcome(failure.sentence(), "bad"));
    }
}

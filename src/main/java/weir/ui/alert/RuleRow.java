package weir.ui.alert;

import java.util.function.Supplier;
import javafx.scene.control.CheckBox;
import javafx.scene.control.TextField;
import javafx.scene.layout.GridPane;
import weir.alert.AlertRule;
import weir.alert.AlertSignal;
import weir.model.Durations;
import weir.model.Format;
import weir.model.UsageException;
import weir.ui.kit.Nodes;

/** The fields of one alert rule, as a row of the {@link RulesDialog}. */
final class RuleRow {
    private final AlertSignal signal;
    private final CheckBox enabled;
    private final TextField limit;
    private final TextField hold;
    private final TextField clear;

    RuleRow(AlertRule rule, GridPane grid) {
        signal = rule.signal();
        enabled = new CheckBox(signal.title());
        enabled.setMinWidth(CheckBox.USE_PREF_SIZE);
        limit = field("limit");
        hold = field("hold");
        clear = field("clear");
        limit.setVisible(signal.hasLimit());
        grid.addRow(grid.getRowCount(), enabled, limit, hold, clear, Nodes.label(meaning(), "muted", "small"));
        show(rule);
    }

    private TextField field(String name) {
        TextField field = new TextField();
        field.setId(signal.word() + "-" + name);
        field.setAccessibleText(signal.title() + " " + name);
        field.setPrefColumnCount(5);
        field.disableProperty().bind(enabled.selectedProperty().not());
        return field;
    }

    private String meaning() {
        return switch (signal) {
            case HANDOFF_AGE -> "The oldest waiting job or unpublished outbox row";
            case BACKLOG -> "Queued jobs and expired leases";
            case DRAIN_TIME -> "A backlog that does not shrink counts as above";
            case EXPIRED_LEASES -> "Jobs of dead workers that nobody has reclaimed";
            case FAILURE_SHARE -> "Of the jobs that finished in the last minute";
            case STALLED -> "Nothing finishes, or the outbox is stuck";
            case FAILING -> "Most attempts of a queue, kind, tenant or worker fail";
            case UNSERVED -> "No worker takes a queue's jobs";
            case BLOCKED -> "Jobs wait behind one that does not end";
            case LATE -> "Waits are over the target, as in a usual burst";
            case FALLING_BEHIND -> "The backlog grows, as in a usual burst";
            case NO_DATA -> "The queue cannot be read";
        };
    }

    void restoreDefault() {
        show(signal.usual());
    }

    private void show(AlertRule rule) {
        enabled.setSelected(rule.enabled());
        limit.setText(signal.spell(rule.above()));
        hold.setText(Format.duration((double) rule.holdSeconds()));
        clear.setText(Format.duration((double) rule.clearSeconds()));
    }

    /** The rule as typed. If a field is wrong, it gets the focus and a UsageException is thrown. */
    AlertRule rule() {
        double above = read(limit, () -> signal.parse(limit.getText()));
        long holdSeconds = read(hold, () -> seconds(hold));
        long clearSeconds = read(clear, () -> seconds(clear));
        return read(hold, () -> new AlertRule(signal, enabled.isSelected(), above, holdSeconds, clearSeconds));
    }

    private static long seconds(TextField field) {
        return field.getText().strip().equals("0")
                ? 0
                : Durations.parse(field.getText()).toSeconds();
    }

    private <T> T read(TextField field, Supplier<T> parse) {
        try {
            return parse.get();
        } catch (UsageException wrong) {
            field.requestFocus();
            throw new UsageException(signal.title() + ": " + wrong.getMessage());
        }
    }
}

package weir.ui.alert;

import atlantafx.base.theme.Styles;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.util.Subscription;
import org.controlsfx.control.action.Action;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import weir.alert.Alert;
import weir.ui.kit.Hint;
import weir.ui.kit.Nodes;
import weir.ui.kit.QueueContext;

/** The header's bell: it counts the active alerts, opens their list, and announces each as it comes and goes. */
public final class AlertBell {

    private final QueueContext context;
    private final Button bell = Nodes.button("", this::open, Styles.FLAT, "alert-bell");

    private final Subscription snapshots;
    private @Nullable AlertList list;
    private List<Alert> alerts = List.of();
    private List<String> problems = List.of();

    public AlertBell(QueueContext context) {
        this.context = context;
        bell.setId("alerts");
        Nodes.addStylesheet(bell, AlertBell.class, "alert.css");
        bell.setGraphic(Nodes.icon(Feather.BELL));
        context.alerts().listen(alert -> context.background().onFxThread(() -> announce(alert)));
        snapshots = context.snapshot().subscribe(this::refresh);
        draw();
    }

    public Node node() {
        return bell;
    }

    private void announce(Alert alert) {
        refresh();
        String place = "\n" + context.alerts().queue();
        if (alert.isActive()) {
            context.notices()
                    .error(alert.signal().title(), alert.sentence() + place, new Action("Show alerts", _ -> open()));
        } else if (alert.cleared()) {
            context.notices().success(alert.signal().title(), "The alert " + alert.outcome() + "." + place);
        }
    }

    private void refresh() {
        List<String> currentProblems = new ArrayList<>(context.alerts().problems());
        if (context.recording().problem() != null) {
            currentProblems.add(context.recording().problem());
        }
        currentProblems.stream()
                .filter(problem -> !problems.contains(problem))
                .forEach(problem -> context.notices().warning("The live view is not affected", problem));
        List<Alert> latest = context.alerts().all();
        if (!currentProblems.equals(problems) || !latest.equals(alerts)) {
            problems = currentProblems;
            alerts = latest;
            draw();
        }
    }

    private void draw() {
        long active = alerts.stream().filter(Alert::isActive).count();
        String name = active == 0 ? "Alerts: none active" : "Alerts: " + active + " active";
        String problemMark = problems.isEmpty() ? "" : "!";
        bell.setText(active > 0 ? String.valueOf(active) : problemMark);
        bell.pseudoClassStateChanged(Styles.STATE_DANGER, active > 0);
        bell.setAccessibleText(name);
        Hint.set(bell, name);
        if (list != null) {
            list.fill(problems, alerts, context.zone().getValue());
        }
    }

    private void open() {
        if (bell.getScene() == null) {
            return;
        }
        if (list == null) {
            list = new AlertList(context.alerts().queue(), this::edit);
        }
        list.fill(problems, alerts, context.zone().getValue());
        list.showUnder(bell);
    }

    private void hideList() {
        if (list != null) {
            list.hide();
        }
    }

    private void edit() {
        hideList();
        RulesDialog.open(context, bell.getScene().getWindow());
    }

    public void close() {
        snapshots.unsubscribe();
        hideList();
    }
}

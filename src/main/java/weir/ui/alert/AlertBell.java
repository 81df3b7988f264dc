package weir.ui.alert;

import atlantafx.base.theme.Styles;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.control.Button;
import org.controlsfx.control.action.Action;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import weir.alert.Alert;
import weir.alert.Announcement;
import weir.ui.kit.Hint;
import weir.ui.kit.Nodes;
import weir.ui.kit.QueueContext;

/** The header's bell: it counts the active alerts, opens their list, and announces each as it comes and goes. */
public final class AlertBell extends Button {

    private final QueueContext context;

    private @Nullable AlertList list;
    private List<Alert> alerts = List.of();
    private List<String> problems = List.of();

    public AlertBell(QueueContext context) {
        this.context = context;
        setId("alerts");
        getStyleClass().addAll(Styles.FLAT, "alert-bell");
        setMinWidth(USE_PREF_SIZE);
        setOnAction(_ -> {
            if (list != null && list.isShowing()) {
                list.hide();
            } else {
                open();
            }
        });
        Nodes.addStylesheet(this, AlertBell.class, "alert.css");
        setGraphic(Nodes.icon(Feather.BELL));
        context.alerts().listen(news -> context.background().onFxThread(() -> announce(news)));
        context.onClose(context.snapshot().subscribe(this::refresh)::unsubscribe);
        draw();
    }

    private void announce(Announcement news) {
        refresh();
        String place = "\n" + context.alerts().queue();
        if (news.first().isActive()) {
            context.notices().error(news.title(), news.sentence() + place, new Action("Show alerts", _ -> open()));
        } else if (news.first().cleared()) {
            context.notices().success(news.title(), "The alert " + news.sentence() + place);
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
        setText(active > 0 ? String.valueOf(active) : problemMark);
        pseudoClassStateChanged(Styles.STATE_DANGER, active > 0);
        setAccessibleText(name);
        Hint.set(this, name);
        if (list != null) {
            list.fill(problems, alerts, context.zone().getValue());
        }
    }

    private void open() {
        if (getScene() == null) {
            return;
        }
        if (list == null) {
            list = new AlertList(
                    context.alerts().queue(),
                    () -> RulesDialog.open(context, getScene().getWindow()));
            context.onClose(list::hide);
        }
        list.fill(problems, alerts, context.zone().getValue());
        list.showUnder(this);
    }
}

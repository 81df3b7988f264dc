package weir.ui.alert;

import atlantafx.base.theme.Styles;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.control.Button;
import org.controlsfx.control.action.Action;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import weir.alert.Alert;
import weir.alert.AlertService;
import weir.alert.Announcement;
import weir.alert.SharedAlerts;
import weir.model.Format;
import weir.ui.kit.Hint;
import weir.ui.kit.Nodes;
import weir.ui.kit.QueueContext;

/** The header's bell: it counts the active alerts, opens their list, and announces each as it comes and goes. */
public final class AlertBell extends Button {

    private final QueueContext context;

    private @Nullable AlertList list;
    private AlertList.Content content = AlertList.Content.NOTHING;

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
        AlertService alerts = context.alerts();
        List<String> problems = new ArrayList<>(alerts.problems());
        if (context.recording().problem() != null) {
            problems.add(context.recording().problem());
        }
        problems.stream()
                .filter(problem -> !content.problems().contains(problem))
                .forEach(problem -> context.notices().warning("The live view is not affected", problem));
        AlertList.Content latest = new AlertList.Content(
                problems,
                alerts.shared().map(SharedAlerts::status).orElse(""),
                alerts.all(),
                alerts.responses(),
                alerts.responses().silencesAt(now()));
        if (!latest.equals(content)) {
            content = latest;
            draw();
        }
    }

    private Instant now() {
        return context.snapshot().getValue().at();
    }

    /** The bell is red only while an alert waits for someone. */
    private void draw() {
        List<Alert> active = content.alerts().stream().filter(Alert::isActive).toList();
        boolean unanswered = active.stream()
                .anyMatch(alert -> content.responses().acknowledgementOf(alert).isEmpty()
                        && content.responses().silenceOf(alert, now()).isEmpty());
        String name = "Alerts: " + (active.isEmpty() ? "none" : active.size()) + " active"
                + (active.isEmpty() || unanswered ? "" : ", acknowledged or silenced")
                + (content.silences().isEmpty()
                        ? ""
                        : "; " + Format.counted(content.silences().size(), "silence"));
        String problemMark = content.problems().isEmpty() ? "" : "!";
        setText(active.isEmpty() ? problemMark : String.valueOf(active.size()));
        setGraphic(Nodes.icon(content.silences().isEmpty() ? Feather.BELL : Feather.BELL_OFF));
        pseudoClassStateChanged(Styles.STATE_DANGER, unanswered);
        setAccessibleText(name);
        Hint.set(this, name);
        if (list != null) {
            list.fill(content);
        }
    }

    private void open() {
        if (getScene() == null) {
            return;
        }
        if (list == null) {
            list = new AlertList(
                    context, () -> RulesDialog.open(context, getScene().getWindow()));
            context.onClose(list::hide);
        }
        list.fill(content);
        list.showUnder(this);
    }
}

package weir.ui.alert;

import atlantafx.base.controls.Popover;
import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;
import org.controlsfx.control.action.Action;
import org.kordamp.ikonli.feather.Feather;
import weir.alert.Alert;
import weir.ui.kit.Context;
import weir.ui.kit.Parts;

/** The header's bell: it counts the active alerts, opens their list, and announces each as it comes and goes. */
public final class AlertBell {
    private static final DateTimeFormatter WHEN = DateTimeFormatter.ofPattern("EEE d MMM HH:mm", Locale.ENGLISH);
    private static final int MOST_LISTED = 100;

    private final Context context;
    private final Button bell = Parts.button("", this::open, Styles.FLAT, "alert-bell");
    private final VBox list = Parts.styled(new VBox(), "alert-list");
    private final Popover popover;
    private final Subscription ticks;
    private List<Alert> alerts = List.of();
    private List<String> problems = List.of();

    public AlertBell(Context context) {
        this.context = context;
        bell.setId("alerts");
        Parts.addStylesheet(bell, AlertBell.class, "alert.css");
        ScrollPane scroll = Parts.styled(new ScrollPane(list), "alert-scroll");
        scroll.setFitToWidth(true);
        Button rules = Parts.button("Rules and webhook…", this::edit, Styles.SMALL);
        rules.setId("alert-rules");
        VBox content = Parts.styled(
                new VBox(
                        Parts.styled(new HBox(Parts.label("Alerts", "strong"), new Spacer(), rules), "alert-line"),
                        scroll),
                "alert-popover");
        Parts.addStylesheet(content, AlertBell.class, "alert.css");
        popover = new Popover(content);
        popover.setArrowLocation(Popover.ArrowLocation.TOP_RIGHT);
        popover.setDetachable(false);
        popover.setAnimated(false);
        popover.setHeaderAlwaysVisible(false);
        context.alerts().listen(alert -> context.background().onFxThread(() -> announce(alert)));
        ticks = context.snapshot().subscribe(this::refresh);
        draw();
    }

    public Node node() {
        return bell;
    }

    private void announce(Alert alert) {
        refresh();
        if (alert.isActive()) {
            context.notices().error(alert.signal().title(), alert.sentence(), new Action("Show alerts", _ -> open()));
        } else if (alert.cleared()) {
            context.notices().success(alert.signal().title(), "The alert " + alert.outcome() + ".");
        }
    }

    private void refresh() {
        List<String> now = new ArrayList<>(context.alerts().problems());
        if (context.recording().problem() != null) {
            now.add(context.recording().problem());
        }
        now.stream()
                .filter(problem -> !problems.contains(problem))
                .forEach(problem -> context.notices().warning("The live view is not affected", problem));
        List<Alert> latest = context.alerts().all();
        if (!now.equals(problems) || !latest.equals(alerts)) {
            problems = now;
            alerts = latest;
            draw();
        }
    }

    private void draw() {
        long active = alerts.stream().filter(Alert::isActive).count();
        String name = active == 0 ? "Alerts: none active" : "Alerts: " + active + " active";
        bell.setText(active > 0 ? String.valueOf(active) : problems.isEmpty() ? "" : "!");
        bell.setGraphic(Parts.icon(Feather.BELL));
        bell.pseudoClassStateChanged(Styles.STATE_DANGER, active > 0);
        bell.setAccessibleText(name);
        bell.setTooltip(Parts.tooltip(name));
        list.getChildren().clear();
        problems.forEach(problem -> list.getChildren().add(Parts.paragraph(problem, "warn")));
        alerts.stream().limit(MOST_LISTED).forEach(alert -> list.getChildren().add(row(alert)));
        if (alerts.isEmpty()) {
            list.getChildren()
                    .add(Parts.paragraph(
                            "No alerts so far. Weir checks its rules each second while this window or weir record runs.",
                            "muted"));
        }
    }

    private Node row(Alert alert) {
        String tone = alert.isActive() ? "bad" : "muted";
        HBox line = new HBox(
                Parts.label(alert.signal().title(), "strong"),
                Parts.label(alert.outcome(), tone, "small"),
                new Spacer(),
                Parts.label(WHEN.format(alert.raised().atZone(context.zone().getValue())), "muted", "small"));
        return Parts.styled(new VBox(Parts.styled(line, "alert-line"), Parts.paragraph(alert.sentence())), "alert-row");
    }

    private void open() {
        if (bell.getScene() != null && !popover.isShowing()) {
            popover.show(bell);
        }
    }

    private void edit() {
        popover.hide();
        RulesDialog.open(context, bell.getScene().getWindow());
    }

    public void close() {
        ticks.unsubscribe();
        popover.hide();
    }
}

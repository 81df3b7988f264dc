package weir.ui.alert;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.BiFunction;
import javafx.event.ActionEvent;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import weir.alert.Alert;
import weir.alert.Response;
import weir.alert.Responses;
import weir.model.Format;
import weir.report.ReviewWording;
import weir.ui.kit.DropDown;
import weir.ui.kit.Nodes;
import weir.ui.kit.QueueContext;

/** The newest alerts, under the bell, each to acknowledge or silence. */
final class AlertList extends DropDown {
    private static final int MAX_LISTED = 100;
    private static final List<Integer> SILENCE_HOURS = List.of(1, 4, 12, 24, 7 * 24);

    /**
     * All that the list shows.
     *
     * @param team who records the queue for the team; empty outside one
     * @param silences those in force
     */
    record Content(
            List<String> problems, String team, List<Alert> alerts, Responses responses, List<Response> silences) {
        static final Content NOTHING = new Content(List.of(), "", List.of(), Responses.NONE, List.of());
    }

    private final QueueContext context;
    private final VBox list = Nodes.vbox("alert-list");
    private final Label team = Nodes.paragraph("", "muted", "small");
    private final Label refusal = Nodes.paragraph("", "bad");
    private final TextField note = new TextField();

    AlertList(QueueContext context, Runnable editRules) {
        this.context = context;
        ScrollPane scroll = Nodes.styled(Nodes.scrolling(list), "alert-scroll");
        // A scroll pane's preferred height ignores text that wraps.
        scroll.prefViewportHeightProperty().bind(list.heightProperty());
        Button rules = Nodes.button("Rules and routes…", editRules, Styles.SMALL);
        rules.addEventFilter(ActionEvent.ACTION, _ -> hide());
        rules.setId("alert-rules");
        note.setId("alert-note");
        note.setPromptText("A note for your next acknowledgement or silence");
        note.setAccessibleText(note.getPromptText());
        note.getStyleClass().add(Styles.SMALL);
        Nodes.setShown(refusal, false);
        setOnHidden(_ -> Nodes.setShown(refusal, false));
        HBox heading = Nodes.hbox("alert-line", Nodes.label("Alerts", "strong"), new Spacer(), rules);
        HBox footer = Nodes.hbox("alert-line", Nodes.growing(note), silenceMenu("Silence all", null));
        setPanel(
                Nodes.vbox(
                        "alert-panel",
                        heading,
                        new VBox(2, Nodes.paragraph(context.alerts().queue(), "muted", "small"), team),
                        scroll,
                        refusal,
                        footer),
                "alert.css");
        setAnchorLocation(AnchorLocation.CONTENT_TOP_RIGHT);
    }

    void fill(Content content) {
        team.setText(content.team());
        Nodes.setShown(team, !content.team().isEmpty());
        List<Node> rows = list.getChildren();
        rows.clear();
        content.problems().forEach(problem -> rows.add(Nodes.paragraph(problem, "warn")));
        content.silences().forEach(silence -> rows.add(row(silence)));
        content.alerts().stream().limit(MAX_LISTED).forEach(alert -> rows.add(row(alert, content.responses())));
        if (content.alerts().isEmpty()) {
            rows.add(Nodes.paragraph(
                    "No alerts so far. A rule raises one once its trouble has lasted a while."
                            + " Weir checks them while this window is open or \"weir record\" runs.",
                    "muted"));
        }
    }

    private Node row(Response silence) {
        Button lift = Nodes.button("Lift", () -> respond((now, _) -> silence.lifting(now)), Styles.SMALL);
        lift.setMinWidth(Button.USE_PREF_SIZE);
        lift.setAccessibleText("Lift the silence of " + silence.title());
        Label words = Nodes.paragraph(
                silence.title() + " is silenced until " + moment(silence.until()) + " " + silence.byline(),
                "warn",
                "small");
        return Nodes.hbox("alert-line", Nodes.growing(words), new Spacer(), lift);
    }

    private Node row(Alert alert, Responses responses) {
        boolean silenced = responses.silenceOf(alert, now()).isPresent();
        Response acknowledged = responses.acknowledgementOf(alert).orElse(null);
        HBox line = Nodes.hbox(
                "alert-line",
                Nodes.label(alert.title(), "strong"),
                Nodes.unshrinkable(
                        alert.outcome() + (silenced ? ", silenced" : ""), alert.isActive() ? "bad" : "muted", "small"),
                new Spacer(),
                Nodes.unshrinkable(moment(alert.raised()), "muted", "small"));
        VBox row = Nodes.vbox("alert-row", line, Nodes.paragraph(alert.sentence()));
        HBox controls = Nodes.hbox("alert-controls");
        if (acknowledged != null) {
            row.getChildren()
                    .add(Nodes.paragraph(
                            "Acknowledged " + moment(acknowledged.until()) + " " + acknowledged.byline(),
                            "muted",
                            "small"));
        } else if (alert.isActive()) {
            controls.getChildren()
                    .add(Nodes.button(
                            "Acknowledge",
                            () -> respond((now, words) -> Response.acknowledging(alert, now, words)),
                            Styles.SMALL));
        }
        if (alert.isActive() && !silenced) {
            controls.getChildren().add(silenceMenu("Silence", alert));
        }
        if (!controls.getChildren().isEmpty()) {
            row.getChildren().add(controls);
        }
        return row;
    }

    /** For that alert's rule and place, or with none for all. */
    private MenuButton silenceMenu(String title, @Nullable Alert alert) {
        MenuButton menu = Nodes.styled(new MenuButton(title), Styles.SMALL);
        menu.setMinWidth(MenuButton.USE_PREF_SIZE);
        for (int hours : SILENCE_HOURS) {
            String length = hours > 24 ? Format.counted(hours / 24, "day") : Format.counted(hours, "hour");
            menu.getItems()
                    .add(Nodes.menuItem(
                            "For " + length,
                            () -> respond((now, words) -> Response.silencing(
                                    alert == null ? null : alert.signal(),
                                    alert == null ? null : alert.place(),
                                    now,
                                    Duration.ofHours(hours),
                                    words))));
        }
        return menu;
    }

    /** The list shows a response only once it has been stored. */
    private void respond(BiFunction<Instant, String, Response> response) {
        Instant now = now();
        String words = note.getText();
        Nodes.setShown(refusal, false);
        context.background()
                .execute(() -> context.alerts().respond(response.apply(now, words)), note::clear, failure -> {
                    refusal.setText("Nothing was changed. " + failure.sentence());
                    Nodes.setShown(refusal, true);
                    if (!isShowing()) {
                        context.notices().error("Nothing was changed", failure.sentence());
                    }
                });
    }

    private Instant now() {
        return context.snapshot().getValue().at();
    }

    private String moment(Instant time) {
        return ReviewWording.moment(time.toEpochMilli(), context.zone().getValue());
    }
}

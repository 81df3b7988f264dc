package weir.ui.alert;

import java.util.List;
import java.util.function.Consumer;
import javafx.scene.control.ComboBox;
import javafx.scene.control.PasswordField;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import weir.alert.Route;
import weir.alert.RouteFilter;
import weir.alert.RouteType;
import weir.http.Endpoint;
import weir.model.Severity;
import weir.model.UsageException;
import weir.ui.kit.Nodes;

/** The fields of one route: where alerts go, and under that which of them. */
final class RouteRow extends VBox {
    private final ComboBox<RouteType> type = Nodes.choice(List.of(RouteType.values()), RouteType::title);
    private final PasswordField secret = new PasswordField();
    private final TextField address = new TextField();
    private final ComboBox<Severity> severity =
            Nodes.choice(Route.SEVERITIES, least -> least == Severity.CRITICAL ? "Critical alerts" : "All alerts");
    private final TextField only = new TextField();

    /** @param route null for a new one */
    RouteRow(@Nullable Route route, Consumer<RouteRow> test, Consumer<RouteRow> remove) {
        getStyleClass().add("route");
        Nodes.control(type, "route-type", "Type of route");
        Nodes.control(secret, "route-secret", "Webhook URL or PagerDuty key");
        Nodes.control(address, "route-address", "PagerDuty's address. In the EU, it is at events.eu.pagerduty.com");
        Nodes.control(severity, "route-severity", "Alerts to send");
        Nodes.control(only, "route-only", "Places, connections or rules to send alerts of");
        address.setPromptText(Route.PAGERDUTY_URL);
        only.setPromptText("every place. To narrow it, type such as: queue billing, kind invoice.*");
        type.setValue(route == null ? RouteType.SLACK : route.type());
        severity.setValue(route == null ? Severity.WARNING : route.severity());
        if (route != null) {
            String url = route.url().secretUrl().toString();
            secret.setText(pages() ? route.secretKey() : url);
            address.setText(pages() && !url.equals(Route.PAGERDUTY_URL) ? url : "");
            only.setText(route.only().text());
        }
        type.valueProperty().subscribe(this::fitToType);
        getChildren()
                .addAll(
                        Nodes.hbox(
                                "alert-line",
                                type,
                                Nodes.growing(secret),
                                Nodes.growing(address),
                                Nodes.button("Send a test", () -> test.accept(this), "route-test")),
                        Nodes.hbox(
                                "alert-line",
                                severity,
                                Nodes.unshrinkable("of", "muted"),
                                Nodes.growing(only),
                                Nodes.iconButton(Feather.TRASH_2, "Remove this route", () -> remove.accept(this))));
    }

    private boolean pages() {
        return type.getValue() == RouteType.PAGERDUTY;
    }

    private void fitToType(RouteType chosen) {
        Nodes.setShown(address, pages());
        secret.setPromptText(
                switch (chosen) {
                    case SLACK -> "https://hooks.slack.com/services/…";
                    case PAGERDUTY -> "Integration key for the Events API v2";
                    case JSON -> "The URL that gets each alert as JSON";
                });
    }

    /** One with nothing typed in it is not saved. */
    boolean isBlank() {
        return secret.getText().isBlank() && only.getText().isBlank();
    }

    /** The route as typed. If a field is wrong, it gets the focus and a UsageException is thrown. */
    Route route() {
        TextField checked = only;
        try {
            RouteFilter.parse(only.getText());
            if (pages() && !address.getText().isBlank()) {
                checked = address;
                Endpoint.parse(address.getText(), "PagerDuty's address");
            }
            checked = secret;
            return Route.parse(
                    type.getValue(),
                    pages() ? address.getText() : secret.getText(),
                    pages() ? secret.getText() : "",
                    severity.getValue().word(),
                    only.getText());
        } catch (UsageException wrong) {
            checked.requestFocus();
            throw wrong;
        }
    }

    void focusFirst() {
        secret.requestFocus();
    }
}

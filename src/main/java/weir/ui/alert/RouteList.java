package weir.ui.alert;

import java.util.List;
import java.util.function.Consumer;
import javafx.beans.binding.Bindings;
import javafx.scene.control.Button;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import weir.alert.Route;
import weir.alert.Routes;
import weir.ui.kit.Nodes;

/** Edits a queue's routes, as a page of the {@link RulesDialog}. */
final class RouteList extends VBox {
    private static final String HELP = "Each alert goes to every route that takes it. Critical are: stalled, failing,"
            + " unserved, failure share and no data. A route for a place also gets the alerts on the whole table."
            + " A test of PagerDuty raises a real incident and resolves it."
            + " URLs and keys stay on this computer, in a file that only you can read.";

    private final VBox rows = Nodes.vbox("alert-list");
    private final Consumer<RouteRow> test;

    RouteList(List<Route> routes, Consumer<RouteRow> test) {
        this.test = test;
        getStyleClass().add("routes");
        routes.forEach(this::add);
        if (routes.isEmpty()) {
            add(null);
        }
        ScrollPane scroll = Nodes.growing(Nodes.scrolling(rows));
        // It takes the height that the rules need, however many routes there are.
        scroll.setPrefViewportHeight(1);
        Button more = Nodes.button("Add a route", () -> {
            add(null).focusFirst();
            scroll.applyCss();
            scroll.layout();
            scroll.setVvalue(1);
        });
        more.disableProperty().bind(Bindings.size(rows.getChildren()).greaterThanOrEqualTo(Routes.MAX_ROUTES));
        getChildren().addAll(scroll, more, Nodes.paragraph(HELP, "muted", "small", "route-help"));
    }

    private RouteRow add(@Nullable Route route) {
        RouteRow row = new RouteRow(route, test, rows.getChildren()::remove);
        rows.getChildren().add(row);
        return row;
    }

    List<Route> routes() {
        return rows.getChildren().stream()
                .map(RouteRow.class::cast)
                .filter(row -> !row.isBlank())
                .map(RouteRow::route)
                .toList();
    }
}

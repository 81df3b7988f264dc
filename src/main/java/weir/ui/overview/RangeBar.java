package weir.ui.overview;

import atlantafx.base.theme.Styles;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.Property;
import javafx.scene.control.Button;
import javafx.scene.control.MenuButton;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import weir.ui.chart.TimeView;
import weir.ui.kit.Nodes;
import weir.ui.kit.Preferences;

/** Chooses the charts' range, freezes the screen, and leads back to live. */
final class RangeBar extends VBox {
    /** Thirteen months. */
    static final Duration MAX_RANGE = Duration.ofDays(396);

    static final List<Duration> RANGES = List.of(
            Duration.ofMinutes(5),
            Duration.ofMinutes(15),
            Duration.ofHours(1),
            Duration.ofHours(24),
            Duration.ofDays(7),
            Duration.ofDays(30),
            MAX_RANGE);

    RangeBar(TimeView view, BooleanProperty frozen, Property<Comparison> comparison, Consumer<Duration> chosen) {
        HBox ranges = Nodes.hbox("segments");
        for (Duration range : RANGES) {
            String name = name(range);
            ToggleButton button = new ToggleButton(name);
            button.setId("range-" + name);
            button.setAccessibleText("Show the last " + name);
            button.setMinWidth(USE_PREF_SIZE);
            button.setMaxWidth(Double.MAX_VALUE);
            button.setOnAction(_ -> {
                chosen.accept(range);
                view.choose(range);
            });
            view.subscribe(
                    _ -> button.setSelected(view.isLive() && view.preset().equals(range)));
            ranges.getChildren().add(Nodes.growing(button));
        }
        Button live = Nodes.button("", () -> {
            if (frozen.get() || !view.isLive()) {
                frozen.set(false);
                view.backToLive();
            } else {
                frozen.set(true);
            }
        });
        Nodes.control(live, "live", "Stops this screen, and not the queue. Weir keeps watching. The key is P.");
        live.setMaxWidth(Double.MAX_VALUE);
        Runnable update = () -> show(live, frozen.get() || !view.isLive());
        view.subscribe(_ -> update.run());
        frozen.subscribe(update);
        getStyleClass().add("range-bar");
        getChildren().addAll(ranges, Nodes.hbox("range-buttons", compareMenu(comparison), Nodes.growing(live)));
    }

    static Optional<Duration> remembered(Preferences preferences, String connection) {
        return preferences.range(connection).filter(RANGES::contains);
    }

    private static String name(Duration range) {
        if (range.toDays() > 1) {
            return range.equals(MAX_RANGE) ? "13mo" : range.toDays() + "d";
        }
        return range.toHours() > 0 ? range.toHours() + "h" : range.toMinutes() + "m";
    }

    private static MenuButton compareMenu(Property<Comparison> comparison) {
        MenuButton menu = Nodes.control(
                new MenuButton(),
                "compare",
                "Draws earlier arrivals, queued jobs and oldest wait as a faint grey line.");
        menu.textProperty()
                .bind(comparison.map(chosen -> chosen == Comparison.NONE ? "Compare" : "vs −" + chosen.days + "d"));
        List<Comparison> choices = List.of(Comparison.values());
        menu.getItems()
                .addAll(Nodes.radioItems(choices, comparison.getValue(), each -> each.title, comparison::setValue));
        return menu;
    }

    private static void show(Button live, boolean away) {
        String text = away ? "Back to live" : "Freeze";
        if (!text.equals(live.getText())) {
            live.setText(text);
            live.setGraphic(Nodes.icon(away ? Feather.PLAY : Feather.PAUSE));
            live.getStyleClass().setAll(away ? List.of("button", Styles.ACCENT) : List.of("button"));
        }
    }
}

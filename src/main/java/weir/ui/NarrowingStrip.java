package weir.ui;

import atlantafx.base.theme.Styles;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;
import weir.model.Format;
import weir.ui.kit.Navigation;
import weir.ui.kit.Nodes;
import weir.ui.kit.ScreenName;

/** Says which kind or tenant the window keeps to, and where a screen cannot. */
final class NarrowingStrip extends HBox {
    private final Label name = Nodes.label("", "strong");
    private final Label remark = Nodes.label("", "muted");

    NarrowingStrip(Navigation navigation, ObservableValue<ScreenName> screen) {
        setId("narrowing");
        name.setGraphic(Nodes.icon(Feather.FILTER));
        getChildren().addAll(name, Nodes.button("Show all", navigation::widen, Styles.SMALL), remark);
        Runnable draw = () -> {
            Nodes.setShown(this, !navigation.narrowing().getValue().isEmpty());
            navigation.narrowing().getValue().forEach((dimension, chosen) -> {
                name.setText("Only " + dimension.word() + " " + Format.printable(chosen));
                String all = "all " + dimension.word() + "s.";
                remark.setText(
                        switch (screen.getValue()) {
                            case OVERVIEW, JOBS, FAILURES -> "The verdict and the search are of " + all;
                            case BREAKDOWN -> "The table is of " + all;
                            default -> "This screen is of " + all;
                        });
            });
        };
        screen.subscribe(_ -> draw.run());
        navigation.narrowing().subscribe(_ -> draw.run());
    }
}

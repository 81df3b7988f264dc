package weir.ui.failures;

import java.util.Collections;
import javafx.geometry.Pos;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import weir.jobs.failures.Trend;
import weir.ui.kit.Nodes;

/** A bar for each step of a trend, scaled to its highest. One job still shows beside thousands. */
final class TrendBars extends HBox {
    private static final double HEIGHT = 18;

    TrendBars() {
        super(1);
        getStyleClass().add("trend");
        setAlignment(Pos.BOTTOM_LEFT);
        setFillHeight(false);
        setMinHeight(HEIGHT + 1);
        setMaxHeight(HEIGHT + 1);
        for (int step = 0; step < Trend.STEPS; step++) {
            getChildren().add(Nodes.styled(new Region(), "trend-bar"));
        }
    }

    void show(Trend trend) {
        double peak = Collections.max(trend.counts());
        for (int step = 0; step < Trend.STEPS; step++) {
            long jobs = trend.counts().get(step);
            ((Region) getChildren().get(step)).setPrefHeight(jobs == 0 ? 0 : Math.max(2, HEIGHT * jobs / peak));
        }
    }
}

package weir.ui;

import atlantafx.base.controls.Spacer;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import weir.db.Encryption;
import weir.model.Format;
import weir.model.Reading;
import weir.model.Snapshot;
import weir.ui.kit.Hint;
import weir.ui.kit.Nodes;
import weir.ui.kit.QueueContext;

/** How old the numbers are, what they cost and where they come from, under every screen. */
final class StatusBar extends HBox {
    private static final PseudoClass LIVE = PseudoClass.getPseudoClass("live");
    private static final PseudoClass STALE = PseudoClass.getPseudoClass("stale");

    private final Label age =
            item(Nodes.styled(new Region(), "dot"), "How long ago the database last answered, by its own clock.");
    private final Label cost = item(
            Nodes.icon(Feather.ACTIVITY),
            "The time that Weir's polls take, per second of watching. 10 ms/s is at most 1% of one database core.");
    private final Label server = item(Nodes.icon(Feather.SERVER), "The server being read.");

    private final FontIcon padlock = Nodes.icon(Feather.UNLOCK);
    private final Label encryption = item(padlock, "");

    StatusBar(QueueContext context, Supplier<Optional<Instant>> frozenAt, Runnable switchZone) {
        Label table = item(
                Nodes.icon(Feather.DATABASE),
                "The job table, in " + context.service().profile().source().describe() + ".");
        table.setText(context.description().title());
        Label zone = item(
                Nodes.icon(Feather.CLOCK),
                "The time zone of every time in this window. Click to switch between local time and UTC ("
                        + Menus.SWITCH_ZONE.getDisplayText() + ").");
        zone.setId("zone");
        zone.setMinWidth(USE_PREF_SIZE);
        Nodes.clickable(zone, switchZone);
        zone.textProperty().bind(context.zone().map(id -> "Times in " + id));
        age.getStyleClass().add("data-age");
        getStyleClass().add("status-bar-line");
        getChildren().addAll(age, cost, server, encryption, table, new Spacer(), zone);
        context.snapshot().subscribe(snapshot -> {
            show(snapshot, frozenAt.get());
            show(context.service().encryption());
        });
    }

    private void show(Encryption state) {
        if (!state.describe().equals(encryption.getText())) {
            encryption.setText(state.describe());
            Hint.set(encryption, state.explain());
            padlock.setIconCode(
                    switch (state.level()) {
                        case NONE -> Feather.UNLOCK;
                        case SSH, UNVERIFIED -> Feather.SHIELD_OFF;
                        case CA_VERIFIED, HOST_VERIFIED, SOCKET -> Feather.LOCK;
                    });
        }
    }

    private void show(Snapshot snapshot, Optional<Instant> frozenAt) {
        Reading reading = snapshot.reading();
        age.pseudoClassStateChanged(LIVE, reading != null && !snapshot.stale() && frozenAt.isEmpty());
        age.pseudoClassStateChanged(STALE, snapshot.stale());
        Nodes.setShown(cost, reading != null && !snapshot.stale());
        Nodes.setShown(server, reading != null);
        if (reading == null) {
            age.setText(snapshot.stale() ? "No reading yet" : "Waiting for the first reading");
            return;
        }
        double seconds =
                snapshot.secondsSince(frozenAt.filter(reading.at()::isAfter).orElse(reading.at()));
        String liveOrFrozen = frozenAt.isPresent() ? "Frozen" : "Live";
        String ago = seconds < 1 ? "under 1s" : Format.duration(seconds);
        age.setText((snapshot.stale() ? "Stale" : liveOrFrozen) + ", read " + ago + " ago");
        double millis = snapshot.costMillisPerSecond();
        cost.setText("Costs the database " + (millis < 1 ? "under 1" : Format.count(Math.round(millis))) + " ms/s");
        server.setText(reading.server().describe());
    }

    private static Label item(Node icon, String definition) {
        Label label = new Label("", icon);
        Hint.set(label, definition);
        return label;
    }
}

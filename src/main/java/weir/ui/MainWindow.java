package weir.ui;

import java.time.Instant;
import java.time.ZoneId;
import java.util.Optional;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Scene;
import javafx.scene.layout.StackPane;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;
import weir.cli.Opening;
import weir.connect.Home;
import weir.connect.SavedConnections;
import weir.mapping.Attachment;
import weir.queue.Snapshot;
import weir.queue.Timeline;
import weir.queue.Verdict;
import weir.ui.kit.Background;
import weir.ui.kit.Context;
import weir.ui.kit.CurrentProfile;
import weir.ui.kit.Notices;
import weir.ui.kit.Parts;
import weir.ui.kit.Placeholder;
import weir.ui.kit.Theme;

/** The window, which shows one open connection. */
public final class MainWindow {
    private final Home home;
    private final Scene scene;
    private final StackPane root = Parts.styled(new StackPane(), "window");
    private final Background background = new Background();
    private final Notices notices;
    private @Nullable Workspace workspace;

    public MainWindow(Stage stage, Home home) {
        this.home = home;
        notices = new Notices(stage);
        scene = new Scene(root, 1400, 880);
        Theme.SYSTEM.apply();
        Theme.dress(scene);
        Parts.addStylesheet(root, MainWindow.class, "window.css");
        stage.setScene(scene);
        stage.setTitle("Weir");
        stage.setOnHidden(_ -> context().ifPresent(_ -> leave()));
        stage.show();
    }

    public void open(Opening opening) {
        if (opening instanceof Opening.Connection connection) {
            SavedConnections saved = new SavedConnections(home);
            background.run(
                    () -> Attachment.open(connection.profile()),
                    attachment -> show(attachment, saved),
                    failure -> root.getChildren().setAll(Placeholder.error("Cannot connect", failure.sentence())));
        }
    }

    private void show(Attachment attachment, SavedConnections saved) {
        Instant now = Instant.now();
        Screens screens = new Screens(navigation -> new Context(
                attachment,
                home,
                new SimpleObjectProperty<>(
                        new Snapshot(now, null, null, Verdict.NO_DATA, now, null, 0, Timeline.EMPTY)),
                new CurrentProfile(attachment.profile(), saved, background, notices),
                new SimpleObjectProperty<>(ZoneId.systemDefault()),
                background,
                notices,
                navigation));
        workspace = new Workspace(screens, Parts.label(attachment.profile().name(), "connection-name"));
        scene.getAccelerators().putAll(workspace.shortcuts());
        root.getChildren().setAll(workspace);
    }

    private void leave() {
        if (workspace != null) {
            workspace.close();
        }
    }

    /** The open connection's context, if one is open. */
    public Optional<Context> context() {
        return Optional.ofNullable(workspace).map(Workspace::context);
    }

    /** Ends what the hidden window had open. It waits, so it is not for the FX thread. */
    public void shutDown() {
        background.close();
        context().ifPresent(context -> context.attachment().close());
    }
}

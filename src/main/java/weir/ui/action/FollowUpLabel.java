package weir.ui.action;

import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import weir.action.follow.FollowUp;
import weir.action.follow.JobFollower;
import weir.action.journal.JournalEntry;
import weir.ui.kit.Nodes;
import weir.ui.kit.QueueContext;

/** Says what has become of one action's jobs, and keeps that up to date while it is in view. */
public final class FollowUpLabel extends VBox {
    private final QueueContext context;
    private final Label text = Nodes.message();
    private @Nullable JournalEntry entry;
    private @Nullable FollowUpWatch watch;

    public FollowUpLabel(QueueContext context) {
        this.context = context;
        text.setId("follow-up");
        getChildren().add(text);
        managedProperty().bind(text.managedProperty());
        sceneProperty().subscribe((_, _) -> restart());
    }

    /** It stays empty for an action that leaves no job for workers. */
    public void show(JournalEntry chosen) {
        entry = chosen;
        text.setText("");
        restart();
    }

    private void restart() {
        if (watch != null) {
            watch.stop();
        }
        if (entry != null && getScene() != null && JobFollower.canFollow(entry)) {
            watch = new FollowUpWatch(context, entry.id());
            watch.start(this::say, failure -> {
                text.setText("Weir cannot tell what became of its jobs. " + failure.sentence());
                Nodes.setTone(text, "muted");
            });
        }
    }

    private void say(FollowUp found) {
        text.setText(found.describe() + (found.warning() == null ? "" : " " + found.warning()));
        Nodes.setTone(text, found.warning() == null ? "muted" : "warn");
    }
}

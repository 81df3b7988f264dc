package weir.ui.action;

import java.util.function.Consumer;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;
import weir.action.follow.FollowUp;
import weir.action.follow.JobFollower;
import weir.model.Snapshot;
import weir.ui.kit.ErrorMessage;
import weir.ui.kit.QueueContext;
import weir.ui.reading.ReadTask;
import weir.ui.reading.ReadTask.Urgency;

/** Reads what has become of an action's jobs, again and again in the database time that polls leave, until it is stopped. */
final class FollowUpWatch {
    private final QueueContext context;
    private final String actionId;
    private final ReadTask reading;
    private Subscription ticks = Subscription.EMPTY;
    private volatile @Nullable JobFollower follower;

    FollowUpWatch(QueueContext context, String actionId) {
        this.context = context;
        this.actionId = actionId;
        reading = new ReadTask(context);
    }

    void start(Consumer<FollowUp> found, Consumer<ErrorMessage> failed) {
        reading.start(Urgency.AWAITED, progress -> follower().read(progress), found, failed);
        ticks = context.snapshot().subscribe((_, snapshot) -> {
            see(snapshot);
            reading.start(Urgency.ROUTINE, progress -> follower().read(progress), found, failed);
        });
    }

    void stop() {
        ticks.unsubscribe();
        reading.cancel();
    }

    private void see(Snapshot snapshot) {
        JobFollower known = follower;
        if (known != null) {
            known.see(snapshot);
        }
    }

    /** The first call reads the journal. */
    private JobFollower follower() {
        JobFollower known = follower;
        if (known == null) {
            known = context.service().actions().follow(actionId);
            follower = known;
        }
        return known;
    }
}

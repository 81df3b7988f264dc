package weir.action.follow;

import java.time.Instant;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.action.journal.ActionOutcome;
import weir.action.journal.ActionRecord;
import weir.action.journal.JobChange;
import weir.action.journal.JournalEntry;
import weir.action.rules.ActionRules;
import weir.action.rules.ActionType;
import weir.action.rules.PageSelection;
import weir.action.rules.PreviewedJob;
import weir.jobs.list.JobReader;
import weir.mapping.QueueConnection;
import weir.mapping.action.MappedAction;
import weir.mapping.resolve.MappedQueue;
import weir.model.Format;
import weir.model.Snapshot;
import weir.scan.Condition;
import weir.scan.PacedReader;
import weir.scan.Progress;

/** Follows the jobs that one action revived, hurried or held. It only reads, and finds each job by its key. */
public final class JobFollower {
    /** More would cost the database more than the answer is worth. */
    public static final int MAX_JOBS = 10_000;

    private static final int JOBS_IN_READ = 2500;

    private final QueueConnection connection;
    private final ActionRecord intent;
    private final boolean complete;
    private final List<JobChange> changes;
    private final Supplier<Predicate<String>> actedOnAgain;
    private final OtherStarts others;

    /**
     * @param changes the action's first, up to {@link #MAX_JOBS}
     * @param actedOnAgain reads which jobs later actions have changed
     */
    public JobFollower(
            QueueConnection connection,
            JournalEntry entry,
            List<JobChange> changes,
            Supplier<Predicate<String>> actedOnAgain) {
        this.connection = connection;
        this.intent = entry.intent();
        this.complete = changes.size() == entry.outcome().changed();
        this.changes = changes.stream()
                .filter(change -> !change.deleted()
                        && ActionRules.waits(
                                connection.whole().jobs().stateOf(change.after().state())))
                .toList();
        this.actedOnAgain = actedOnAgain;
        this.others = new OtherStarts(intent.at());
    }

    /** Whether the action has ended, and is one that leaves jobs for workers to take. */
    public static boolean canFollow(JournalEntry entry) {
        return entry.outcome().changed() > 0
                && entry.outcome().status() != ActionOutcome.Status.RUNNING
                && Stream.of(ActionType.values())
                        .anyMatch(type -> !type.move().cancels()
                                && type.word().equals(entry.intent().action()));
    }

    private boolean isHold() {
        return intent.action().equals(ActionType.HOLD.word());
    }

    /** Give it every snapshot, from which it learns whether workers take other jobs. It does not block. */
    public void see(Snapshot snapshot) {
        others.see(snapshot);
    }

    public FollowUp read(Progress progress) {
        MappedQueue queue = connection.whole();
        Map<String, PreviewedJob> rows = new HashMap<>();
        PacedReader.piecemeal(connection.primary(), progress)
                .readInParts(
                        changes.stream().map(JobChange::job).toList(),
                        JOBS_IN_READ,
                        (transaction, keys) -> PreviewedJob.among(
                                transaction,
                                queue,
                                PageSelection.NONE,
                                MappedAction.PLAIN,
                                Condition.keys(queue, keys)),
                        (_, found) -> found.forEach(job -> rows.put(job.key(), job)));
        // After the rows, so that it knows of any undo that they show.
        Predicate<String> taken = actedOnAgain.get();
        Map<JobFate, Integer> fates = new EnumMap<>(JobFate.class);
        Map<Optional<String>, Integer> waiting = new HashMap<>();
        for (JobChange change : changes) {
            PreviewedJob row = rows.get(change.job());
            JobFate fate = taken.test(change.job())
                    ? JobFate.ACTED_ON_AGAIN
                    : JobFate.of(change, row, queue.capabilities().retention().deletesFinished());
            fates.merge(fate, 1, Integer::sum);
            if (fate == JobFate.WAITING && row != null) {
                waiting.merge(Optional.ofNullable(row.line().queue()), 1, Integer::sum);
            }
        }
        int pickedUp = new FollowUp(fates, complete, null).pickedUp();
        return new FollowUp(fates, complete, pickedUp == 0 ? ignored(waiting) : early(pickedUp));
    }

    private @Nullable String ignored(Map<Optional<String>, Integer> waiting) {
        long passing = isHold() ? 0 : others.outOfTurn(waiting, intent.action().equals(ActionType.PROMOTE.word()));
        return passing == 0
                ? null
                : "None has been picked up, while workers have taken " + Format.counted(passing, "other job")
                        + ". They may not look for these in the table, or may not serve their kind or priority.";
    }

    private @Nullable String early(int pickedUp) {
        Optional<Instant> holdEnd = changes.stream()
                .filter(_ -> isHold())
                .flatMap(change -> Stream.ofNullable(change.after().due()))
                .min(Instant::compareTo)
                .filter(end -> !end.equals(Instant.MAX));
        return holdEnd.isPresent() && new JobReader(connection).now().isBefore(holdEnd.get())
                ? "Workers took " + Format.counted(pickedUp, "job")
                        + " during the hold. They may not heed the ready time."
                : null;
    }
}

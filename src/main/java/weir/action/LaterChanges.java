package weir.action;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import weir.action.journal.ActionOutcome;
import weir.action.journal.JobChange;
import weir.action.journal.JournalEntry;
import weir.action.preview.PreviewReader;

/** Finds which of an action's jobs a later action has changed, so that an undo or a cancel is not taken for a worker's doing. */
final class LaterChanges implements Supplier<Predicate<String>> {
    private static final int MAX_ACTIONS = 200;

    private final AuditTrail audit;
    private final JournalEntry earlier;
    private final Set<String> jobs;
    private final Set<String> changed = new HashSet<>();

    /** The ids of the later actions that have been read to their end. */
    private final Set<String> read = new HashSet<>();

    LaterChanges(AuditTrail audit, JournalEntry earlier, List<JobChange> changes) {
        this.audit = audit;
        this.earlier = earlier;
        this.jobs = changes.stream().map(JobChange::job).collect(Collectors.toSet());
    }

    @Override
    public synchronized Predicate<String> get() {
        for (JournalEntry later : audit.touching(jobs, MAX_ACTIONS).entries()) {
            if (later.intent().at().isAfter(earlier.intent().at()) && !read.contains(later.id())) {
                audit.batches(
                        later,
                        PreviewReader.MAX_JOBS,
                        batch -> batch.stream()
                                .map(JobChange::job)
                                .filter(jobs::contains)
                                .forEach(changed::add));
                // One that is known from the audit table may still be running on another computer.
                if (later.outcome().status() != ActionOutcome.Status.RUNNING
                        && later.outcome().status() != ActionOutcome.Status.SHARED) {
                    read.add(later.id());
                }
            }
        }
        return Set.copyOf(changed)::contains;
    }
}

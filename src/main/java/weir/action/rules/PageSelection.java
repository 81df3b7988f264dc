package weir.action.rules;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import weir.action.journal.JobChange;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.resolve.MappedTable;
import weir.model.Field;
import weir.model.JobState;

/**
 * Which of a job's pages an action changes, as SQL conditions that its preview and its write share.
 * {@link PreviewedJob.PageCounts} explains the three.
 *
 * @param numbers the pages that were singled out; none when whole jobs are meant
 */
public record PageSelection(Set<Integer> numbers, String chosen, String eligible, String changing, Move move) {
    public static final PageSelection NONE = new PageSelection(Set.of(), "false", "false", "false", Move.KEEP);

    public static PageSelection of(MappedQueue queue, ActionType type, Set<Integer> numbers) {
        MappedTable pages = queue.pages();
        if (pages == null) {
            return NONE;
        }
        String chosen = numbers.isEmpty()
                ? "true"
                : numbers.stream()
                        .sorted()
                        .map(String::valueOf)
                        .collect(Collectors.joining(", ", pages.sql(Field.PAGE) + " IN (", ")"));
        String eligible = "(" + chosen + " AND " + pages.inStates(type.pageStates()) + ")";
        if (!type.move().revives()) {
            return new PageSelection(numbers, chosen, eligible, eligible, type.move());
        }
        // A page left running after its job ended would never be parsed. If the job is only paused, it may yet finish.
        String stranded = pages.inStates(List.of(JobState.RUNNING));
        boolean redoesWholeJob = numbers.isEmpty() && type.pageStates().contains(JobState.DONE);
        if (!redoesWholeJob) {
            stranded +=
                    " AND NOT " + queue.jobs().inStates(List.of(JobState.SCHEDULED, JobState.QUEUED, JobState.PARTIAL));
        }
        return new PageSelection(numbers, chosen, eligible, "(" + eligible + " OR " + stranded + ")", type.move());
    }

    /** The pages that are as those changes left them: last written with their job, or by a trigger's subtransaction. */
    public static PageSelection writtenBy(MappedQueue queue, List<JobChange> changes) {
        MappedTable pages = queue.pages();
        if (pages == null) {
            return NONE;
        }
        String versions = changes.stream()
                .flatMap(change -> change.pages().stream())
                .flatMap(alike -> alike.versions().stream())
                .distinct()
                .map(String::valueOf)
                .collect(Collectors.joining(","));
        String version = pages.alias() + ".xmin";
        String together = "(" + version + " = " + queue.jobs().alias() + ".xmin"
                + (versions.isEmpty() ? "" : " OR " + version + " = ANY ('{" + versions + "}'::xid[])") + ")";
        return new PageSelection(Set.of(), together, together, together, Move.RESTORE);
    }
}

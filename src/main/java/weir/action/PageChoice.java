package weir.action;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import weir.mapping.Field;
import weir.mapping.MappedQueue;
import weir.mapping.MappedTable;
import weir.queue.JobState;

/** Which of a job's pages an action changes, as predicates that its preview and its write share. */
record PageChoice(String chosen, String eligible, String changing, Move move) {
    static final PageChoice NONE = new PageChoice("false", "false", "false", Move.KEEP);

    /** With no numbers, the whole job is meant. */
    static PageChoice of(MappedQueue queue, ActionKind kind, Set<Integer> numbers) {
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
        String eligible = "(" + chosen + " AND " + pages.inStates(Rules.pageStates(kind)) + ")";
        if (kind == ActionKind.CANCEL) {
            return new PageChoice(chosen, eligible, eligible, Move.CANCEL);
        }
        // A page left running by a job that has ended would never be parsed. One of a paused job may yet finish.
        String stranded = pages.inStates(List.of(JobState.RUNNING));
        if (kind == ActionKind.RETRY || !numbers.isEmpty()) {
            stranded +=
                    " AND NOT " + queue.jobs().inStates(List.of(JobState.SCHEDULED, JobState.QUEUED, JobState.PARTIAL));
        }
        return new PageChoice(chosen, eligible, "(" + eligible + " OR " + stranded + ")", Move.REVIVE);
    }

    /** The pages that are as those changes left them: last written with their job, or by a trigger's subtransaction. */
    static PageChoice writtenBy(MappedQueue queue, List<JobChange> changes) {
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
        return new PageChoice(together, together, together, Move.RESTORE);
    }
}

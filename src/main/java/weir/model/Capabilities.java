package weir.model;

import java.util.Collections;
import java.util.Set;
import java.util.TreeSet;

/**
 * What Weir can tell about one queue, given its tables. Features ask this, and not which columns are mapped.
 *
 * @param fields those that a job has, in its own row or in its document's
 * @param states those that its jobs can be in
 * @param searchesPayloads it has a payload, or the mapping has a search of its own
 * @param keepsErrors a job or its pages have an error
 */
public record Capabilities(
        Set<Field> fields,
        Set<JobState> states,
        StuckBy stuckBy,
        Retention retention,
        boolean searchesPayloads,
        boolean keepsErrors) {

    public Capabilities {
        fields = Set.copyOf(fields);
        // Sorted, since screens list the states in this order.
        states = Collections.unmodifiableSet(new TreeSet<>(states));
    }

    /** For code that treats several fields alike. */
    public boolean records(Field field) {
        return fields.contains(field);
    }

    public boolean slicesBy(Dimension dimension) {
        return records(dimension.field());
    }

    public boolean countsAttempts() {
        return records(Field.ATTEMPT);
    }

    /** A waiting job can be held back until a time. */
    public boolean schedulesJobs() {
        return records(Field.READY_AT);
    }

    public boolean knowsEnqueueTimes() {
        return records(Field.ENQUEUED_AT);
    }

    public boolean knowsStartTimes() {
        return records(Field.STARTED_AT);
    }

    public boolean knowsFinishTimes() {
        return records(Field.FINISHED_AT);
    }

    public boolean findsStuckJobs() {
        return stuckBy != StuckBy.NOTHING;
    }

    public boolean hasDocuments() {
        return records(Field.DOCUMENT);
    }

    public boolean hasPageNumbers() {
        return records(Field.PAGE);
    }

    public boolean hasPayloads() {
        return records(Field.PAYLOAD);
    }

    public boolean hasFileNames() {
        return records(Field.FILE_NAME);
    }
}

package weir.jobs.list;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import weir.jobs.FilterSql;
import weir.mapping.resolve.MappedQueue;
import weir.model.Dimension;
import weir.model.Field;
import weir.model.JobState;

/**
 * What a list is ordered by. Ties are ordered by the job's key.
 *
 * @param words what a sentence calls it
 */
public record JobSort(Field field, String words) {
    public static final JobSort ENQUEUED = new JobSort(Field.ENQUEUED_AT, "enqueued");
    public static final JobSort STARTED = new JobSort(Field.STARTED_AT, "start");
    public static final JobSort FINISHED = new JobSort(Field.FINISHED_AT, "finish");
    /** Of the jobs that have ended. A running job's would change between two pages. */
    public static final JobSort RUN_TIME = new JobSort(Field.FINISHED_AT, "run time");

    public static final JobSort STATE = new JobSort(Field.STATE, "state");
    public static final JobSort ATTEMPT = new JobSort(Field.ATTEMPT, "attempt");
    public static final JobSort LEASE = new JobSort(Field.LEASE_EXPIRES, "lease");
    public static final JobSort FILE_NAME = new JobSort(Field.FILE_NAME, "file name");
    public static final JobSort KEY = new JobSort(Field.KEY, "key");

    public static JobSort by(Dimension dimension) {
        return new JobSort(dimension.field(), dimension.word());
    }

    /** The field that is sorted in that queue, which may have no enqueue time. */
    public Field field(MappedQueue queue) {
        return field == Field.ENQUEUED_AT ? queue.listedBy() : field;
    }

    /** Names are sorted in lower case and byte by byte, so that the order is the same on every server. */
    boolean isByName() {
        return field.type == Field.Type.ANY && field != Field.STATE && field != Field.KEY;
    }

    String sql(MappedQueue queue) {
        if (field == Field.STATE) {
            return Arrays.stream(JobState.values())
                    .map(state -> "WHEN " + queue.inState(state) + " THEN "
                            + List.of(JobState.values()).indexOf(state))
                    .collect(Collectors.joining(" ", "(CASE ", " END)"));
        }
        String column = queue.tableOf(field(queue)).sql(field(queue));
        if (field == Field.FINISHED_AT) {
            String started = queue.jobs().sql(Field.STARTED_AT);
            String took = "date_part('epoch', " + column + ") - date_part('epoch', " + started + ")";
            return "(CASE WHEN " + FilterSql.hasEnded(queue)
                    + (equals(RUN_TIME) ? " AND " + column + " >= " + started + " THEN " + took : " THEN " + column)
                    + " END)";
        }
        return isByName() ? "(lower(left(" + column + "::text, 200)) COLLATE \"C\")" : column;
    }

    /** The type of {@link #sql}, ready for a cast. */
    String type(MappedQueue queue) {
        return switch (field) {
            case ENQUEUED_AT, STARTED_AT, LEASE_EXPIRES -> "timestamptz";
            case FINISHED_AT -> equals(RUN_TIME) ? "float8" : "timestamptz";
            case ATTEMPT, STATE -> "bigint";
            case KEY -> queue.jobs().definition(field).type();
            default -> "text";
        };
    }
}

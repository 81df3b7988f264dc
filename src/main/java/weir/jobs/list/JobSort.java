package weir.jobs.list;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import weir.mapping.resolve.MappedQueue;
import weir.model.Field;
import weir.model.JobState;

/** What a list can be ordered by. Ties are ordered by the job's key. */
public enum JobSort {
    ENQUEUED(Field.ENQUEUED_AT),
    STATE(Field.STATE),
    ATTEMPT(Field.ATTEMPT),
    LEASE(Field.LEASE_EXPIRES),
    TENANT(Field.TENANT),
    FILE_NAME(Field.FILE_NAME),
    KEY(Field.KEY);

    private final Field field;

    JobSort(Field field) {
        this.field = field;
    }

    public Field field(MappedQueue queue) {
        return this == ENQUEUED ? queue.listedBy() : field;
    }

    String words() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    String sql(MappedQueue queue) {
        String column = queue.tableOf(field(queue)).sql(field(queue));
        return switch (this) {
            case ENQUEUED, ATTEMPT, LEASE, KEY -> column;
            case TENANT, FILE_NAME -> "(lower(left(" + column + "::text, 200)) COLLATE \"C\")";
            case STATE ->
                Arrays.stream(JobState.values())
                        .map(state -> "WHEN " + queue.inState(state) + " THEN "
                                + List.of(JobState.values()).indexOf(state))
                        .collect(Collectors.joining(" ", "(CASE ", " END)"));
        };
    }

    /** The type of {@link #sql}, ready for a cast. */
    String type(MappedQueue queue) {
        return switch (this) {
            case ENQUEUED, LEASE -> "timestamptz";
            case ATTEMPT, STATE -> "bigint";
            case TENANT, FILE_NAME -> "text";
            case KEY -> queue.jobs().definition(field).type();
        };
    }
}

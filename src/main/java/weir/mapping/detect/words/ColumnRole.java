package weir.mapping.detect.words;

import static weir.db.catalog.Relation.Category.BOOLEAN;
import static weir.db.catalog.Relation.Category.INTEGER;
import static weir.db.catalog.Relation.Category.JSON;
import static weir.db.catalog.Relation.Category.OTHER;
import static weir.db.catalog.Relation.Category.TEXT;
import static weir.db.catalog.Relation.Category.TIME;
import static weir.db.catalog.Relation.Category.ZONELESS;

import weir.db.catalog.Relation.Category;
import weir.model.Field;
import weir.model.Worded;

/** What a column may be for, going by its name; {@code vocabulary.json} has the names for each. Most are a mapping's
 * fields, and the others are only evidence. A column that suits several gets the first. */
public enum ColumnRole implements Worded {
    KEY,
    STATE,
    MAX_ATTEMPTS,
    ATTEMPT,
    LEASE_EXPIRES,
    ENQUEUED_AT,
    READY_AT,
    STARTED_AT,
    FINISHED_AT,
    WORKER,
    ERROR,
    DOCUMENT,
    TENANT,
    FILE_NAME,
    PAGE,
    QUEUE,
    PAYLOAD,
    KIND,
    PUBLISHED_AT,
    HEARTBEAT,
    LOCKED,
    FAILED,
    CANCELLED,
    UPDATED,
    DELETED,
    /** A lock on the job, or the name of its holder, that only a worker's claim would set. */
    CLAIM,
    PRIORITY,
    /** A counter or stamp that the application checks as it writes the row. */
    VERSION,
    /** The job's id in a message broker. */
    BROKER,
    /** An id that another system may have given the job, such as message_id. */
    FOREIGN_ID,
    ATTEMPTS_LEFT,
    /** A flag that says whether the job succeeded. */
    SUCCESS,
    /** A flag or time that keeps a job from its workers. */
    HELD,
    /** A time by which something must have happened, which holds no job back. */
    DEADLINE,
    /** Found in orders, people, to-do lists and audit trails. */
    BUSINESS;

    public static ColumnRole of(Field field) {
        return valueOf(field.name());
    }

    public boolean isTime() {
        return switch (this) {
            case LEASE_EXPIRES, ENQUEUED_AT, READY_AT, STARTED_AT, FINISHED_AT, PUBLISHED_AT -> true;
            case HEARTBEAT, LOCKED, FAILED, CANCELLED, UPDATED, DELETED -> true;
            default -> false;
        };
    }

    /** Whether a boolean can say what a time in this role says: that something has happened. */
    public boolean mayBeFlag() {
        return this == FINISHED_AT || this == LOCKED || this == FAILED || this == CANCELLED || this == DELETED;
    }

    public boolean takes(Category type) {
        if (isTime()) {
            return type == TIME || type == ZONELESS || type == INTEGER || (type == BOOLEAN && mayBeFlag());
        }
        return switch (this) {
            case STATE, KIND, QUEUE -> type == TEXT || type == INTEGER;
            case ATTEMPT, MAX_ATTEMPTS, PAGE -> type == INTEGER;
            case SUCCESS -> type == BOOLEAN;
            case HELD -> type == BOOLEAN || type == TIME || type == ZONELESS;
            case ERROR, PAYLOAD -> type == TEXT || type == JSON || type == OTHER;
            case KEY, CLAIM, PRIORITY, VERSION, BROKER, FOREIGN_ID, ATTEMPTS_LEFT, DEADLINE, BUSINESS -> true;
            // A name or an id, such as a worker's, a tenant's or a file's.
            default -> type == TEXT || type == INTEGER || type == OTHER;
        };
    }
}

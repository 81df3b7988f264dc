package weir.model;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Locale;

/** What a column can mean to Weir. */
public enum Field {
    KEY(Type.ANY),
    STATE(Type.ANY),
    ENQUEUED_AT(Type.TIME),
    /** Rises by one at each claim. */
    ATTEMPT(Type.INTEGER),
    MAX_ATTEMPTS(Type.INTEGER),
    LEASE_EXPIRES(Type.TIME),
    /** A queued job is scheduled until then. */
    READY_AT(Type.TIME),
    /** The ready time of only those jobs that may not be due yet, where it is costly to read for every job. */
    DELAYED_UNTIL(Type.TIME),
    STARTED_AT(Type.TIME),
    FINISHED_AT(Type.TIME),
    WORKER(Type.ANY),
    ERROR(Type.ANY),
    /** The id of a job's document. */
    DOCUMENT(Type.ANY),
    TENANT(Type.ANY),
    FILE_NAME(Type.ANY),
    /** A page's number: in the pages table, or in the jobs table where each page is a job. */
    PAGE(Type.INTEGER),
    /** The key of the job that a page or an outbox row belongs to. */
    JOB(Type.ANY),
    /** The named queue that a job is in, where a table holds several. */
    QUEUE(Type.ANY),
    /** What sort of work a job is: its task, class or type. */
    KIND(Type.ANY),
    PAYLOAD(Type.ANY),
    /** What stays the same when a retry or a failure gives a job a new row with a new key. */
    LINEAGE(Type.ANY),
    /** Puts some jobs before others. The mapping's claim order says which end goes first. */
    PRIORITY(Type.INTEGER),
    /** What keeps workers from a waiting job, in words: "paused" if its whole queue is. NULL if nothing does. */
    HELD_BY(Type.ANY),
    CREATED_AT(Type.TIME),
    PUBLISHED_AT(Type.TIME);

    public enum Type {
        ANY(".*", "any type"),
        // Without a zone, every age would be off by an offset that the table does not tell.
        TIME("timestamp.* with time zone", "timestamp with time zone"),
        INTEGER("smallint|integer|bigint", "an integer");

        public final String pattern;
        public final String wanted;

        Type(String pattern, String wanted) {
            this.pattern = pattern;
            this.wanted = wanted;
        }
    }

    public final Type type;

    Field(Type type) {
        this.type = type;
    }

    @JsonCreator
    static Field parse(String word) {
        return among(List.of(values()), word);
    }

    /** The one of those fields that someone has typed. */
    public static Field among(List<Field> fields, String typed) {
        List<String> words = fields.stream().map(Field::word).toList();
        return fields.stream()
                .filter(field -> field.word().equalsIgnoreCase(typed.strip().replace('-', '_')))
                .findFirst()
                .orElseThrow(() -> new UsageException("\"" + typed + "\" is not a field."
                        + Spelling.suggest(typed, words) + " Use one of: " + String.join(", ", words) + "."));
    }

    @JsonValue
    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}

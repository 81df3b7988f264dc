package weir.jobs;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weir.model.Dimension;
import weir.model.Field;
import weir.model.Format;
import weir.model.JobState;
import weir.model.StuckBy;

/**
 * A job as a list shows it. What the queue does not record is null, every text is cut short, and secrets are masked.
 *
 * @param documentId {@code document} as it is stored, to find its jobs by; never to show
 * @param names its queue, kind, tenant and so on, as far as it has them
 * @param payload its start, or only an ellipsis if it is large
 * @param rawState what the state column holds
 * @param error the start of its error or, if it has none, of its first failed page's
 * @param readAt when this was true, by the database's clock
 */
public record JobRow(
        String key,
        @Nullable String document,
        @Nullable String documentId,
        @Nullable String fileName,
        Map<Dimension, String> names,
        @Nullable String payload,
        @Nullable Integer page,
        JobState state,
        @Nullable String rawState,
        @Nullable Integer attempt,
        @Nullable Integer maxAttempts,
        @Nullable Instant enqueuedAt,
        @Nullable Instant readyAt,
        @Nullable Instant startedAt,
        @Nullable Instant finishedAt,
        @Nullable Instant leaseExpires,
        boolean leaseExpired,
        StuckBy stuckBy,
        @Nullable String error,
        Instant readAt) {

    /** The states in which a job or page goes no further until someone acts. */
    public static final List<JobState> STOPPED = List.of(JobState.PARTIAL, JobState.FAILED);

    public @Nullable String name(Dimension dimension) {
        return names.get(dimension);
    }

    /** Whose it is: its name in each dimension {@link Dimension#ofDocuments of documents}. */
    public List<Dimension.Value> filterValues() {
        return names.entrySet().stream()
                .filter(entry -> Dimension.ofDocuments().contains(entry.getKey()))
                .map(entry -> new Dimension.Value(entry.getKey(), entry.getValue()))
                .toList();
    }

    /** What a person knows it by: the file's name or else the document's id. */
    public String title() {
        return fileName != null && !fileName.isBlank() ? fileName : Objects.requireNonNullElse(document, key);
    }

    /** The key without its leading queue name, for places that show the queue beside it. */
    public String keyInQueue() {
        String queue = name(Dimension.QUEUE);
        String prefix = queue == null ? "" : keyPrefix(queue);
        return key.startsWith(prefix) ? key.substring(prefix.length()) : key;
    }

    /** How the keys of a queue's jobs begin, where its name is their first part. */
    public static String keyPrefix(String queue) {
        return queue.replace("%", "%25").replace("/", "%2F") + "/";
    }

    /** The state in words, with the raw value of one that the mapping does not know. */
    public String stateText() {
        return leaseExpired ? stuckBy.label() : words(state, rawState);
    }

    public static String words(JobState state, @Nullable String rawState) {
        return state == JobState.OTHER ? "Other: " + Objects.requireNonNullElse(rawState, "NULL") : state.title();
    }

    /** The time of that field, of those that a list can be ordered by. */
    public @Nullable Instant time(Field field) {
        return switch (field) {
            case READY_AT -> readyAt;
            case FINISHED_AT -> finishedAt == null ? enqueuedAt : finishedAt;
            default -> enqueuedAt;
        };
    }

    /** The seconds that its last attempt took, or has taken so far; null unless it runs or has ended. */
    public @Nullable Double runSeconds() {
        Instant end = state == JobState.RUNNING ? readAt : finishedAt;
        return startedAt == null || end == null || end.isBefore(startedAt)
                ? null
                : Duration.between(startedAt, end).toMillis() / 1000.0;
    }

    /** How long ago it was enqueued, such as "3m 12s". */
    public String age() {
        return enqueuedAt == null ? "" : Format.duration(secondsSince(enqueuedAt));
    }

    /** By the database's clock; negative for a moment that is still to come. */
    public double secondsSince(Instant moment) {
        return (readAt.toEpochMilli() - moment.toEpochMilli()) / 1000.0;
    }

    /** The first line of the error, or nothing. */
    public String errorLine() {
        return firstLine(error);
    }

    static String firstLine(@Nullable String error) {
        return error == null ? "" : error.strip().lines().findFirst().orElse("");
    }

    public boolean stopped() {
        return STOPPED.contains(state);
    }
}

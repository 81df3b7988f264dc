package weir.jobs.link;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.jobs.AttemptRange;
import weir.jobs.JobFilter;
import weir.model.Dimension;
import weir.model.Field;
import weir.model.JobState;
import weir.model.UsageException;

/** A filter as the parts of a link, and back. A search is no part: it holds SQL. */
final class FilterParts {
    private FilterParts() {}

    static void write(JobFilter filter, LinkParts parts) {
        filter.states().stream().sorted().forEach(state -> parts.put("state", state.word()));
        parts.put("backlog", filter.backlog() ? 1 : null).put("stuck", filter.expiredLease() ? 1 : null);
        for (Dimension dimension : Dimension.values()) {
            parts.put(dimension.word(), filter.name(dimension));
        }
        JobFilter.TEXT_FIELDS.forEach(
                field -> parts.put(field.word(), filter.texts().get(field)));
        parts.put(
                        "attempt",
                        filter.attempts() == null ? null : filter.attempts().text())
                .put("finished", filter.byFinish() ? 1 : null)
                .put("since", filter.since())
                .put("until", filter.until());
        filter.failureGroups().stream().sorted().forEach(group -> parts.put("group", group));
        filter.keys().stream().sorted().forEach(key -> parts.put("id", key));
        for (JobFilter alternative : filter.alternatives()) {
            LinkParts inner = new LinkParts();
            write(alternative, inner);
            parts.put("any", inner.text());
        }
    }

    static JobFilter read(LinkParts parts) {
        List<JobFilter> alternatives = parts.takeAll("any").stream()
                .map(inner -> plain(LinkParts.parse(inner)))
                .toList();
        return plain(parts).withAlternatives(alternatives);
    }

    private static JobFilter plain(LinkParts parts) {
        String attempt = parts.take("attempt");
        JobFilter filter = JobFilter.ALL
                .withStates(parts.takeAll("state").stream().map(JobState::parse).toList())
                .withBacklog(parts.take("backlog") != null)
                .withExpiredLease(parts.take("stuck") != null)
                .withAttempts(attempt == null ? null : AttemptRange.parse(attempt))
                .withByFinish(parts.take("finished") != null)
                .withSince(time(parts.take("since")))
                .withUntil(time(parts.take("until")))
                .withFailureGroups(parts.takeAll("group"))
                .withKeys(parts.takeAll("id"));
        for (Dimension dimension : Dimension.values()) {
            filter = filter.with(dimension, parts.take(dimension.word()));
        }
        for (Field field : JobFilter.TEXT_FIELDS) {
            filter = filter.withText(field, parts.take(field.word()));
        }
        parts.refuseTheRest();
        return filter;
    }

    private static @Nullable Instant time(@Nullable String text) {
        try {
            return text == null
                    ? null
                    : Instant.parse(text).atOffset(ZoneOffset.UTC).toInstant();
        } catch (DateTimeException unreadable) {
            throw new UsageException("A time in the link is not like 2027-01-04T09:00:00Z.");
        }
    }
}

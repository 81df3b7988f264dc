package weir.jobs.link;

import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.jobs.ErrorGroups;
import weir.jobs.JobFilter;
import weir.jobs.list.JobReader;
import weir.jobs.list.JobSort;
import weir.jobs.search.StoredTexts;
import weir.mapping.QueueConnection;
import weir.model.UsageException;
import weir.scan.PacedReader;
import weir.scan.Progress;
import weir.secrets.Secrets;

/** Makes the links of one queue. Each method throws a {@link UsageException} rather than put a secret in one. */
public record LinkMaker(QueueConnection connection) {
    private static final int MAX_IDS = 100;

    public String toJob(String key) {
        refuseSecrets(Stream.of(key));
        return text(key, JobFilter.ALL);
    }

    /** A search is given as the jobs that it found. */
    public String toList(JobFilter filter, Progress progress) {
        boolean typed = filter.searched() != null || !filter.texts().isEmpty();
        List<String> keys = !typed
                ? List.of()
                : new JobReader(connection)
                        .list(filter, JobSort.ENQUEUED, true).after(null, MAX_IDS + 1, progress, _ -> {}).stream()
                                .map(listed -> listed.job().key())
                                .toList();
        if (typed && keys.isEmpty()) {
            throw new UsageException("No job matches, so Weir cannot tell whether the typed text is a secret.");
        }
        if (filter.searched() != null && keys.size() > MAX_IDS) {
            throw new UsageException(
                    "A link holds at most " + MAX_IDS + " of a search's jobs. Filter the list instead of searching.");
        }
        JobFilter linked = filter.searched() == null ? filter : JobFilter.ALL.withKeys(keys);
        PacedReader reader = PacedReader.piecemeal(connection.database(), progress);
        if (!StoredTexts.masked(linked, keys, reader, connection.queue()).equals(linked)) {
            throw secret();
        }
        refuseSecrets(textsOf(linked));
        return text(null, linked);
    }

    private static Stream<String> textsOf(JobFilter filter) {
        return Stream.concat(
                Stream.of(filter.names().values(), filter.texts().values(), filter.failureGroups(), filter.keys())
                        .flatMap(Collection::stream),
                filter.alternatives().stream().flatMap(LinkMaker::textsOf));
    }

    private void refuseSecrets(Stream<String> texts) {
        Secrets secrets = connection.queue().secrets();
        // A group's name is masked already, and its # would pass for a password.
        if (texts.anyMatch(text -> ErrorGroups.digest(text).isPresent()
                || secrets.find(text).stream()
                        .anyMatch(span ->
                                !text.substring(span.start(), span.end()).equals("#")))) {
            throw secret();
        }
    }

    private static UsageException secret() {
        return new UsageException(
                "It would hold what looks like a secret. Link to one job, or filter by something else.");
    }

    private String text(@Nullable String job, JobFilter filter) {
        String text = new WeirLink(
                        WeirLink.serverOf(connection.profile().source()),
                        connection.profile().source().database(),
                        connection.queue().name(),
                        connection.queue().jobs().scope(),
                        job,
                        filter)
                .text();
        if (text.length() > WeirLink.MAX_LENGTH) {
            throw new UsageException("It would be over 8,000 characters long. Choose fewer jobs or groups.");
        }
        return text;
    }
}

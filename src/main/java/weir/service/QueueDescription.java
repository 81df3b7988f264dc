package weir.service;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.action.journal.SkipReason;
import weir.jobs.search.JobSearch;
import weir.mapping.QueueConnection;
import weir.mapping.resolve.MappedQueue;
import weir.model.Capabilities;
import weir.model.Dimension;
import weir.model.Doubt;
import weir.model.Field;

/** What a screen or a command may say of a queue's tables, as they were at one moment. Nothing here blocks. */
public final class QueueDescription {
    private final MappedQueue queue;
    private final boolean preset;

    QueueDescription(QueueConnection connection) {
        queue = connection.queue();
        preset = connection.origin() == QueueConnection.Origin.PRESET;
    }

    /** Such as {@code public.parse_jobs}. */
    public String name() {
        return queue.name();
    }

    /** The name, with the named queue that it is narrowed to. */
    public String title() {
        return queue.title();
    }

    /** Null if the whole table is open. */
    public @Nullable String namedQueue() {
        return queue.jobs().scope();
    }

    public Capabilities capabilities() {
        return queue.capabilities();
    }

    /** What is in doubt, was left out or may be hidden, as sentences. */
    public List<String> notes() {
        return Stream.concat(queue.doubts().stream().map(Doubt::withCure), queue.notes().stream())
                .toList();
    }

    /** The time that lists are ordered by. */
    public Field listedBy() {
        return queue.listedBy();
    }

    public boolean isPreset() {
        return preset;
    }

    public boolean hasDocumentsTable() {
        return queue.documents() != null;
    }

    public boolean hasPagesTable() {
        return queue.pages() != null;
    }

    public boolean hasOutbox() {
        return queue.outbox() != null;
    }

    /** False where a job has no kind, or where its kind is only a part of its queue's name. */
    public boolean hasKindApartFromQueue() {
        return capabilities().slicesBy(Dimension.KIND)
                && (queue.jobs().isStored(Field.QUEUE) || !capabilities().slicesBy(Dimension.QUEUE));
    }

    /** What a search cannot see, such as payloads that a view hides, as a sentence. */
    public Optional<String> unsearched() {
        return JobSearch.unsearched(queue);
    }

    public boolean searchesFileNames() {
        return JobSearch.looksForFiles(queue);
    }

    /** What the journal's word for a skipped job means in this queue. */
    public String explainSkip(String word) {
        return SkipReason.explain(word, queue.mapping());
    }
}

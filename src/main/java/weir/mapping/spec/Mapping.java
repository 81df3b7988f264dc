package weir.mapping.spec;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.model.Delivery;
import weir.model.Field;
import weir.model.UsageException;

/**
 * A queue's tables, described as data; docs/mappings.md is the format. {@link weir.mapping.resolve.QueueFinder} fits one to a database.
 *
 * @param sideTables other tables that hold some of the jobs, or their state
 * @param deletesFinished a job's row is deleted when it succeeds
 * @param reinsertsOnFailure a failed attempt deletes its row and inserts it again, which is no new job
 * @param search true of the jobs that match {@code {text}}, in place of a search of the payload
 * @param readOnly why no action may be taken
 * @param notes what a reader of this queue's numbers should know
 * @param secretKeys keys whose values are masked, besides the usual ones
 * @param confirmed the names of doubts that a person has looked into and found groundless
 * @param delivery how a waiting job reaches a worker; with none, the table must show it before any action is taken
 * @param outboxDelivers another key for a delivery of "outbox"; read {@link #statedDelivery} instead
 * @param commands the library's own, for the actions that Weir does not take
 * @param workersHonourCancel workers notice that their running job was cancelled
 */
@JsonInclude(JsonInclude.Include.NON_DEFAULT)
@JsonIgnoreProperties("$schema")
public record Mapping(
        int version,
        String name,
        TableMapping jobs,
        @Nullable List<TableMapping> sideTables,
        @Nullable TableMapping documents,
        @Nullable TableMapping pages,
        @Nullable TableMapping outbox,
        @Nullable StuckRule stuck,
        @Nullable ClaimOrder claimOrder,
        boolean deletesFinished,
        boolean reinsertsOnFailure,
        @Nullable SqlFragment search,
        @Nullable SchemaVersion schemaVersion,
        @Nullable String readOnly,
        @Nullable List<String> notes,
        @Nullable List<String> secretKeys,
        @Nullable List<String> confirmed,
        @Nullable Delivery delivery,
        boolean outboxDelivers,
        boolean workersHonourCancel,
        @Nullable ActionsMapping actions,
        @Nullable List<CommandTemplate> commands) {

    public static final int VERSION = 1;

    public Mapping {
        if (name == null || jobs == null) {
            throw new UsageException("a mapping needs a \"name\" and \"jobs\".");
        }
        jobs.require("jobs", Field.KEY, Field.STATE);
        if (sideTables != null) {
            SideTableRules.check(jobs, sideTables);
        }
        sideTables = Unmodifiable.listOrNull(sideTables);
        if (sideTables == null || sideTables.stream().noneMatch(TableMapping::hasQueuedState)) {
            jobs.requireQueuedState("jobs");
        }
        if (documents != null) {
            documents.require("documents", Field.KEY);
        }
        if (pages != null) {
            pages.require("pages", Field.JOB, Field.PAGE, Field.STATE);
            pages.requireQueuedState("pages");
        }
        if (outbox != null) {
            outbox.require("outbox", Field.JOB, Field.CREATED_AT, Field.PUBLISHED_AT);
        }
        if (Stream.of(documents, pages, outbox).anyMatch(table -> table != null && table.consumers() != null)) {
            throw new UsageException("only \"jobs\" can have \"consumers\".");
        }
        if (stuck != null && jobs.allColumns().containsKey(Field.LEASE_EXPIRES)) {
            throw new UsageException("\"stuck\" is for a table with no \"lease_expires\". Keep one of the two.");
        }
        if (claimOrder != null) {
            claimOrder.keeping(field -> !jobs.allColumns().containsKey(field)).ifPresent(unmapped -> {
                throw new UsageException("\"claim_order\" names \""
                        + unmapped.terms().getFirst().field().word() + "\", so \"jobs\" needs a column for it.");
            });
        }
        if (notes != null && notes.stream().anyMatch(note -> note == null || note.isBlank())) {
            throw new UsageException("each of the \"notes\" must be a sentence.");
        }
        if (secretKeys != null && secretKeys.stream().anyMatch(key -> key == null || key.isBlank())) {
            throw new UsageException("each of the \"secret_keys\" must be a key's name.");
        }
        if (outboxDelivers && delivery != null && delivery != Delivery.OUTBOX) {
            throw new UsageException("\"outbox_delivers\" contradicts \"delivery\". Keep one of the two.");
        }
        if (confirmed != null && confirmed.stream().anyMatch(Objects::isNull)) {
            throw new UsageException("each of the \"confirmed\" must be a name in quotes.");
        }
        if (commands != null
                && commands.stream()
                        .anyMatch(command -> command == null || !jobs.columns().containsKey(command.idField()))) {
            throw new UsageException(
                    "each of the \"commands\" must be described, and its \"id\" be one of the job's \"columns\".");
        }
        commands = Unmodifiable.listOrNull(commands);
        confirmed = Unmodifiable.listOrNull(confirmed);
        outboxDelivers |= delivery == Delivery.OUTBOX;
        notes = Unmodifiable.listOrNull(notes);
        secretKeys = Unmodifiable.listOrNull(secretKeys);
    }

    /** The delivery, under either of its keys. */
    public @Nullable Delivery statedDelivery() {
        return outboxDelivers ? Delivery.OUTBOX : delivery;
    }
}

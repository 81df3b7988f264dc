package weir.mapping.resolve;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.mapping.spec.ClaimOrder;
import weir.mapping.spec.Mapping;
import weir.model.Capabilities;
import weir.model.Delivery;
import weir.model.Doubt;
import weir.model.Field;
import weir.model.JobState;
import weir.secrets.Secrets;

/**
 * A mapping fitted to the real tables of a database. It is immutable: a migration yields a new one. Its
 * tables are aliased {@code j}, {@code d}, {@code p} and {@code o}.
 *
 * @param search true of the jobs that match the parameter {@code :search_text}, if the mapping has its own search
 * @param readOnly why no action may be taken, whatever the connection allows
 * @param caveats what was left out or may be hidden, and why
 * @param doubts the open questions that could change a count
 */
public record MappedQueue(
        Mapping mapping,
        MappedTable jobs,
        @Nullable MappedTable documents,
        @Nullable MappedTable pages,
        @Nullable MappedTable outbox,
        @Nullable String search,
        @Nullable String readOnly,
        List<Caveat> caveats,
        Liveness liveness,
        Capabilities capabilities,
        List<Doubt> doubts) {

    /** Polling unless the mapping says otherwise. {@code QueueConnection} checks that before it allows any action. */
    public Delivery delivery() {
        return Objects.requireNonNullElse(mapping.statedDelivery(), Delivery.POLL);
    }

    /** The workers' order, without any optional field that this table lacks. Empty if the mapping does not give one. */
    public Optional<ClaimOrder> claimOrder() {
        return Optional.ofNullable(mapping.claimOrder()).flatMap(order -> order.keeping(jobs::has));
    }

    /** The outbox if actions must write to it. Null if it is only watched, or is absent or closed to the role. */
    public @Nullable MappedTable deliveringOutbox() {
        return delivery().needsOutbox() ? outbox : null;
    }

    /** The caveats as sentences. */
    public List<String> notes() {
        return caveats.stream().map(Caveat::sentence).toList();
    }

    public <T extends Caveat> Stream<T> caveats(Class<T> kind) {
        return caveats.stream().filter(kind::isInstance).map(kind::cast);
    }

    /** The note on a pages table that exists and cannot be used; empty if it is in use, or the queue has none. */
    public Optional<String> whyPagesAreLeftOut() {
        return caveats(Caveat.LeftOut.class)
                .filter(table -> table.part().equals("pages"))
                .map(Caveat::sentence)
                .findFirst();
    }

    /** Only the jobs of one named queue, or all of them for null. */
    public MappedQueue within(@Nullable String queue) {
        return queue == null ? this : with(jobs.within(queue), caveats);
    }

    /** Only the jobs table, which is all that an action or an index concerns. */
    public MappedQueue withoutSideTables() {
        Stream<Caveat> leftOut = jobs.sides().stream()
                .map(side -> new Caveat.OutOfReach(side.table().relation().fullName()));
        return jobs.sides().isEmpty()
                ? this
                : with(
                                jobs.tables().getFirst(),
                                Stream.concat(caveats.stream(), leftOut).toList())
                        .within(jobs.scope());
    }

    private MappedQueue with(MappedTable table, List<Caveat> notes) {
        return new MappedQueue(
                mapping, table, documents, pages, outbox, search, readOnly, notes, liveness, capabilities, doubts);
    }

    /** The same queue, on which no action may be taken. Null changes nothing, and an earlier reason stands. */
    public MappedQueue readOnlyBecause(@Nullable String reason) {
        return readOnly != null || reason == null
                ? this
                : new MappedQueue(
                        mapping,
                        jobs,
                        documents,
                        pages,
                        outbox,
                        search,
                        reason,
                        caveats,
                        liveness,
                        capabilities,
                        doubts);
    }

    public MappedQueue doubting(List<Doubt> open) {
        return new MappedQueue(
                mapping, jobs, documents, pages, outbox, search, readOnly, caveats, liveness, capabilities, open);
    }

    /** Whether history can be rebuilt from the table: its rows stay, and each keeps the time that it was enqueued. */
    public boolean keepsItsPast() {
        return jobs.isStored(Field.ENQUEUED_AT) && !capabilities.retention().deletesFinished();
    }

    /** The time that lists are ordered by: the enqueue time or, where no column keeps that, the nearest thing to it. */
    public Field listedBy() {
        if (!jobs.has(Field.ENQUEUED_AT) && jobs.has(Field.READY_AT)) {
            return Field.READY_AT;
        }
        boolean oneColumn = mapping.jobs().consumers() != null && jobs.isStored(Field.FINISHED_AT);
        return oneColumn && !jobs.isStored(Field.ENQUEUED_AT) ? Field.FINISHED_AT : Field.ENQUEUED_AT;
    }

    /** Such as {@code public.parse_jobs}. */
    public String name() {
        return jobs.relation().fullName();
    }

    /** The name, with the named queue that it is narrowed to. */
    public String title() {
        return name() + (jobs.scope() == null ? "" : " (" + jobs.scope() + ")");
    }

    /** The table that holds a field of a job: the documents table only for what the jobs table lacks. */
    public MappedTable tableOf(Field field) {
        return !jobs.has(field) && documents != null && documents.has(field) ? documents : jobs;
    }

    /** Follows {@code FROM jobs} where a document's field is used. The planner drops it where none is. */
    public String documentJoin() {
        return documents == null
                ? ""
                : "LEFT JOIN " + documents.from() + " ON " + documents.sql(Field.KEY) + " = "
                        + jobs.sql(Field.DOCUMENT);
    }

    /** True of running jobs whose lease has expired, by the database's clock. */
    public String leaseExpired() {
        return liveness.stuck(jobs);
    }

    /** True of the jobs that a worker could claim now. */
    public String inBacklog() {
        return "(" + inState(JobState.QUEUED) + " OR " + leaseExpired() + ")";
    }

    /** The cheapest field that tells whether a waiting job is due. */
    public Field notDueUntil() {
        return jobs.has(Field.DELAYED_UNTIL) ? Field.DELAYED_UNTIL : Field.READY_AT;
    }

    /** True of the waiting jobs that no worker may claim at that time, and false or NULL of the others. */
    public String notDue(String time) {
        String early = jobs.sql(notDueUntil()) + " > " + time;
        return jobs.has(Field.HELD_BY) ? "(" + early + " OR " + jobs.sql(Field.HELD_BY) + " IS NOT NULL)" : early;
    }

    /** True of the jobs that Weir shows in that state. */
    public String inState(JobState state) {
        String queued = jobs.inStates(List.of(JobState.QUEUED));
        String early = notDue("now()");
        boolean schedules = jobs.has(Field.READY_AT) || jobs.has(Field.HELD_BY);
        String named = jobs.inStates(List.of(state));
        return switch (state) {
            case QUEUED -> schedules ? "(" + queued + " AND (" + early + ") IS NOT TRUE)" : queued;
            case SCHEDULED -> schedules ? "(" + named + " OR " + queued + " AND " + early + ")" : named;
            case OTHER -> "(" + jobs.inStates(EnumSet.complementOf(EnumSet.of(JobState.OTHER))) + ") IS NOT TRUE";
            default -> named;
        };
    }

    /** Fragments for a statement's slots: {@code jobs}, {@code document_join}, and each field of a job by its word. */
    public Map<String, String> fragments() {
        Map<String, String> fragments = new HashMap<>();
        for (Field field : Field.values()) {
            fragments.put(field.word(), tableOf(field).sql(field));
        }
        fragments.put("jobs", jobs.from());
        fragments.put("document_join", documentJoin());
        return fragments;
    }

    /** Masks the usual secrets, and those under the mapping's own keys. */
    public Secrets secrets() {
        return Secrets.of(mapping().secretKeys());
    }
}

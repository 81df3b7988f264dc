package weir.action.preview;

import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.action.rules.Placement;
import weir.action.rules.PreviewedJob;
import weir.db.catalog.Relation;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.resolve.MappedTable;
import weir.mapping.spec.ClaimOrder;
import weir.model.Field;
import weir.model.JobState;
import weir.scan.PacedReader;
import weir.sql.Sql;

/**
 * Chooses the ready time and the priority that Hold or Run next gives to each job of one preview.
 *
 * <p>Run next takes the priority of the first job in line, and a ready time just before that job's. It makes up a new
 * priority only where nothing else would pass that job, since workers may serve only the priorities that they know.
 */
final class PlacementFinder {
    private static final Sql FIRST = Sql.load(PlacementFinder.class, "first-in-line");
    private static final Sql ALLOWED = Sql.load(PlacementFinder.class, "priority-allowed");

    private final PacedReader reads;
    private final MappedQueue queue;
    private final MappedTable jobs;
    private final List<Relation.Column> columns;
    private final Instant now;
    private final Instant holdEnd;

    /** The place in front of each line, by named queue; empty where no job waits. */
    private final Map<Optional<String>, Optional<Placement>> fronts = new HashMap<>();

    /** The columns come with their constraints. */
    PlacementFinder(
            PacedReader reads, MappedQueue queue, List<Relation.Column> columns, Instant now, Duration holdFor) {
        this.reads = reads;
        this.queue = queue;
        this.jobs = queue.jobs();
        this.columns = columns;
        this.now = now;
        // Up to a whole second, which any column can keep and a person can read.
        this.holdEnd = now.plus(holdFor).plusNanos(999_999_999).truncatedTo(ChronoUnit.SECONDS);
    }

    Instant holdEnd() {
        return holdEnd;
    }

    /** Null if the job is not due before the hold's end anyway. */
    @Nullable
    Placement held(PreviewedJob job) {
        Instant due = job.row().values().due();
        // A computed ready time is infinity while a pause or a dependency lasts, and that may end at any moment.
        boolean hidden = Instant.MAX.equals(due) && !jobs.isStored(Field.READY_AT);
        return due == null || hidden || due.isBefore(holdEnd) ? new Placement(holdEnd, null) : null;
    }

    /** Null if the job is due, and nothing that Weir may write would move it forward. */
    @Nullable
    Placement hurried(PreviewedJob job) {
        // Down to a whole second, since a column that keeps no fractions could round the time into the future.
        Placement dueNow = new Placement(now.truncatedTo(ChronoUnit.SECONDS), null);
        Placement front = queue.claimOrder()
                .flatMap(order -> fronts.computeIfAbsent(
                        Optional.ofNullable(
                                order.acrossQueues() ? null : job.line().queue()),
                        name -> readFront(order, name.orElse(null), dueNow.readyAt())))
                .orElse(dueNow);
        Long priority = outranks(front.priority(), job.line().priority()) ? front.priority() : null;
        boolean moves = job.state() == JobState.SCHEDULED || priority != null || isBackdated(job, front);
        return moves ? new Placement(front.readyAt(), priority) : null;
    }

    /** Whether the job gets a ready time that is earlier than both its own and the present. */
    boolean isBackdated(PreviewedJob job, Placement placement) {
        Instant due = job.row().values().due();
        return placement.readyAt().isBefore(now.truncatedTo(ChronoUnit.SECONDS))
                && (due == null || placement.readyAt().isBefore(due));
    }

    private boolean outranks(@Nullable Long priority, @Nullable Long other) {
        ClaimOrder.Term term = priorityTerm();
        if (priority == null || term == null) {
            return false;
        }
        return other == null ? !term.nullsFirst() : term.descending() ? priority > other : priority < other;
    }

    /** Null unless workers go by priority before all else, and a column holds it. */
    private ClaimOrder.@Nullable Term priorityTerm() {
        return queue.claimOrder()
                .map(order -> order.terms().getFirst())
                .filter(term -> term.field() == Field.PRIORITY && jobs.isStored(Field.PRIORITY))
                .orElse(null);
    }

    private Optional<Placement> readFront(ClaimOrder order, @Nullable String name, Instant dueNow) {
        String inLine = order.acrossQueues()
                ? "true"
                : jobs.sql(Field.QUEUE) + (name == null ? " IS NULL" : " = " + Sql.literal(name));
        Sql first = FIRST.with(queue.fragments())
                .with("due", queue.inState(JobState.QUEUED))
                .with("in_line", inLine)
                .with("order", order.terms().stream().map(this::sql).collect(Collectors.joining(", ")));
        return reads.read(transaction -> transaction
                        .query(first)
                        .map((row, _) -> new Placement(
                                Optional.ofNullable(row.getObject("ready_at", OffsetDateTime.class))
                                        .map(OffsetDateTime::toInstant)
                                        .orElse(dueNow),
                                row.getObject("priority", Long.class)))
                        .findOne())
                .map(head -> inFrontOf(head, order, dueNow));
    }

    private Placement inFrontOf(Placement head, ClaimOrder order, Instant dueNow) {
        ClaimOrder.Term priority = priorityTerm();
        boolean byReadyTime = order.terms().stream()
                .skip(priority == null ? 0 : 1)
                .limit(1)
                .anyMatch(term -> term.field() == Field.READY_AT && !term.descending());
        if (byReadyTime) {
            Instant before = head.readyAt().minusSeconds(1).truncatedTo(ChronoUnit.SECONDS);
            return new Placement(before.isBefore(dueNow) ? before : dueNow, head.priority());
        }
        Long best = head.priority();
        if (priority == null || best == null) {
            return new Placement(dueNow, null);
        }
        long beyond = best + (priority.descending() ? 1 : -1);
        return new Placement(dueNow, outranks(beyond, best) && isAllowed(beyond) ? beyond : best);
    }

    /** Whether the priority column's type and constraints admit the value. */
    private boolean isAllowed(long priority) {
        Relation.Column column = columns.stream()
                .filter(each ->
                        each.name().equals(jobs.definition(Field.PRIORITY).name()))
                .findFirst()
                .orElseThrow();
        boolean fits = switch (column.type()) {
            case "smallint" -> priority == (short) priority;
            case "integer" -> priority == (int) priority;
            default -> true;
        };
        if (!fits || column.constraints().isEmpty()) {
            return fits;
        }
        String checks = column.constraints().stream()
                .map(check -> ForecastQuery.fromCatalog(check.replaceAll("^CHECK | (NO INHERIT|NOT VALID)", "")))
                .collect(Collectors.joining(" AND "));
        Sql allowed = ALLOWED.with("checks", checks)
                .with("column", column.sql())
                .with("domain_name", column.name().equals("value") ? "unused" : "value")
                .bind("priority", priority);
        return reads.read(
                transaction -> transaction.query(allowed).mapTo(Boolean.class).one());
    }

    /** The bare column where there is one: an index does not serve a time that is converted from its zone. */
    private String sql(ClaimOrder.Term term) {
        Field field = term.field();
        return (jobs.isStored(field) ? jobs.sql(jobs.definition(field)) : jobs.sql(field))
                + (term.descending() ? " DESC" : "")
                + (term.nullsFirst() ? " NULLS FIRST" : " NULLS LAST");
    }
}

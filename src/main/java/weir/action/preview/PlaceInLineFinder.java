package weir.action.preview;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import weir.action.rules.PlannedChange;
import weir.db.Batch;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.resolve.MappedTable;
import weir.model.DatabaseException;
import weir.model.Field;
import weir.scan.Condition;
import weir.scan.PacedReader;
import weir.sql.Sql;

/** Finds where the jobs that a plan revives or hurries come to stand among the waiting ones. */
final class PlaceInLineFinder {
    private static final Sql FIRST = Sql.load(PlaceInLineFinder.class, "first-revived");
    private static final Sql PLACE = Sql.load(PlaceInLineFinder.class, "place-in-line");
    private static final int MAX_CONTENDERS = 2500;

    private final PacedReader reads;
    private final MappedQueue queue;
    private final ForecastQuery forecast;
    private final List<String> inBacklog = new ArrayList<>();
    private final List<PlannedChange> contenders = new ArrayList<>();
    private @Nullable ColumnOrder order;
    private int revived;
    private int contendersKept;

    PlaceInLineFinder(PacedReader reads, MappedQueue queue, ForecastQuery forecast, @Nullable ColumnOrder order) {
        this.reads = reads;
        this.queue = queue;
        this.forecast = forecast;
        this.order = order;
    }

    /** A job joins the backlog. Only those that may be the first of their named queue are kept. */
    void add(PlannedChange change, boolean wasInBacklog) {
        revived++;
        if (order == null) {
            return;
        }
        contenders.add(change);
        if (wasInBacklog) {
            inBacklog.add(change.job());
        }
        if (contenders.size() - contendersKept >= MAX_CONTENDERS) {
            Set<String> first = readFirst();
            contenders.removeIf(contender -> first == null || !first.contains(contender.job()));
            contendersKept = contenders.size();
            order = first == null ? null : order;
        }
    }

    /** Null if no job joins the backlog. The place is unknown unless the batch has run. */
    Supplier<@Nullable PlaceInLine> placeInLine(Batch batch) {
        MappedTable jobs = queue.jobs();
        boolean oneLine = jobs.has(Field.ENQUEUED_AT) && (!jobs.has(Field.QUEUE) || jobs.scope() != null);
        PlaceInLine unknown = revived == 0 ? null : new PlaceInLine(revived, null, 0, 0, oneLine);
        Sql first = firstRevived();
        if (first == null) {
            return () -> unknown;
        }
        List<PlaceInLine> counted = batch.query(
                        PLACE.with("first_revived", first.text())
                                .with("is_later", Objects.requireNonNull(order).isLater(jobs.alias(), "front"))
                                .with("table", jobs.from())
                                .with("queue", lineOfJob())
                                .with("in_backlog", queue.inBacklog())
                                .with("is_moved", "(" + jobs.keyIn(":moved") + ")")
                                .bind(first.values())
                                .bind("moved", inBacklog.toArray(String[]::new)),
                        row -> new PlaceInLine(
                                revived,
                                row.getLong("overtaken"),
                                row.getLong("waiting") - row.getLong("overtaken"),
                                row.getInt("lines"),
                                oneLine))
                .rows();
        return () -> counted.isEmpty() ? unknown : counted.getFirst();
    }

    /** Null if that fails: a preview can do without. */
    private @Nullable Set<String> readFirst() {
        Sql first = firstRevived();
        try {
            return first == null
                    ? null
                    : reads.read(transaction -> transaction
                            .query(first)
                            .map((row, _) -> row.getString("weir_job"))
                            .set());
        } catch (DatabaseException failure) {
            LoggerFactory.getLogger(PlaceInLineFinder.class).warn("Cannot find the place of revived jobs", failure);
            return null;
        }
    }

    /** A query of each named queue's first revived job. Null if that cannot be foreseen. */
    private @Nullable Sql firstRevived() {
        if (order == null
                || contenders.stream().map(PlannedChange::move).distinct().count() != 1) {
            return null;
        }
        MappedTable jobs = queue.jobs();
        Condition rows = forecast.rows(contenders, order.sql() + " " + lineOfJob());
        return rows == null
                ? null
                : FIRST.with("rows", rows)
                        .with("alias", jobs.alias())
                        .with("queue", lineOfJob())
                        .with("order", order.sql());
    }

    /** SQL with one value for each line. */
    private String lineOfJob() {
        return order != null && order.acrossQueues() ? "NULL" : queue.jobs().sql(Field.QUEUE);
    }
}

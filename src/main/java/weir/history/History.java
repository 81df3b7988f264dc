package weir.history;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import weir.db.libpq.Source;
import weir.mapping.QueueConnection;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.spec.SqlFragment;
import weir.sql.Sql;
import weir.store.AppFolders;
import weir.store.SqliteFile;

/**
 * One queue's recorded past. A time that nobody knows has no bucket. Methods block, and throw {@link
 * weir.model.DatabaseException} if the store cannot be used.
 */
public final class History implements AutoCloseable {
    /** With its write-ahead log, the file stays under 200 MB. */
    static final long MAX_BYTES = 190_000_000;

    private final SqliteFile store;
    private final AtomicLong revision = new AtomicLong();

    History(@Nullable Path file, long mostBytes) {
        store = new SqliteFile(file, Sql.load(History.class, "tables"), mostBytes);
    }

    public static History of(AppFolders home, QueueConnection connection) {
        return at(fileOf(home, connection));
    }

    public static Path fileOf(AppFolders home, QueueConnection connection) {
        return home.data().resolve("history").resolve(nameOf(connection) + ".db");
    }

    public static History at(Path file) {
        return new History(file, MAX_BYTES);
    }

    public static History inMemory() {
        return new History(null, MAX_BYTES);
    }

    /**
     * Names a queue's files by its server, database, table, named queue and row filter, whichever role, saved connection
     * or mapping file reaches it.
     */
    public static String nameOf(QueueConnection connection) {
        return nameOf(connection.profile().source(), connection.queue());
    }

    public static String nameOf(Source source, MappedQueue queue) {
        SqlFragment where = queue.mapping().jobs().where();
        return nameOf(source, queue, where == null ? "" : "\n" + evenlySpaced(where.text()));
    }

    /** Laying the SQL out anew must not start a new history. Spaces inside quotes are part of a value, and stay. */
    private static String evenlySpaced(String sql) {
        return sql.strip().replaceAll("('[^']*'|\"[^\"]*\")|\\s+", "$1 ");
    }

    /** The name that the queue would have if its mapping had no {@code where}. */
    public static String unfilteredNameOf(QueueConnection connection) {
        return nameOf(connection.profile().source(), connection.queue(), "");
    }

    private static String nameOf(Source source, MappedQueue queue, String filter) {
        String readable = source.database() + "." + queue.name();
        String identity = source.address().toLowerCase(Locale.ROOT) + "/" + readable + "\n"
                + queue.jobs().scope() + filter;
        String safe = readable.replaceAll("[^\\w.]", "_");
        return safe.substring(0, Math.min(60, safe.length())) + "-"
                + UUID.nameUUIDFromBytes(identity.getBytes(StandardCharsets.UTF_8))
                        .toString()
                        .substring(0, 13);
    }

    /** The buckets that overlap the range, oldest first. */
    public List<HistoryBucket> read(Instant from, Instant to, Resolution resolution) {
        List<HistoryBucket> buckets = new ArrayList<>();
        forEach(from, to, resolution, buckets::add);
        return buckets;
    }

    /** As {@link #read}, without holding them all. The reader must not use this history meanwhile. */
    public void forEach(Instant from, Instant to, Resolution resolution, Consumer<HistoryBucket> reader) {
        reading(tables -> {
            tables.forEach(resolution, from.getEpochSecond(), ceiling(to), reader);
            return true;
        });
    }

    private static long ceiling(Instant time) {
        return time.getEpochSecond() + Integer.signum(time.getNano());
    }

    /** To the minute for a month, and to the hour before that. */
    public TenantShares tenants(Instant from, Instant to) {
        return reading(tables -> tables.tenants(from.getEpochSecond(), ceiling(to)));
    }

    /** Adds ten-second buckets wherever there is none yet. */
    public void add(List<HistoryBucket> buckets) {
        Resolution step = Resolution.TEN_SECONDS;
        if (buckets.stream()
                .anyMatch(bucket -> bucket.seconds() != step.seconds() || bucket.startSecond() % step.seconds() != 0)) {
            throw new IllegalArgumentException("A bucket must last ten seconds and start on a multiple of ten");
        }
        List<HistoryBucket> ordered = buckets.stream()
                .sorted(Comparator.comparingLong(HistoryBucket::startSecond))
                .toList();
        write(tables -> tables.add(step, ordered));
        revise();
    }

    /** Adds each entry to the minute that holds its time. */
    public void addTenants(Map<Instant, TenantShares> shares) {
        Map<Long, TenantShares> bySecond = new HashMap<>();
        shares.forEach((time, some) -> bySecond.put(time.getEpochSecond(), some));
        write(tables -> tables.addTenants(bySecond));
        revise();
    }

    /** Rises whenever this process has added to the past, as against recording the present. It does not block. */
    public long revision() {
        return revision.get();
    }

    void revise() {
        revision.incrementAndGet();
    }

    <T> T reading(Function<HistoryTables, T> work) {
        return store.read(handle -> work.apply(new HistoryTables(handle)));
    }

    void write(Consumer<HistoryTables> work) {
        writing(tables -> {
            work.accept(tables);
            return true;
        });
    }

    <T> T writing(Function<HistoryTables, T> work) {
        return store.write(handle -> work.apply(new HistoryTables(handle)));
    }

    @Override
    public void close() {
        store.close();
    }
}

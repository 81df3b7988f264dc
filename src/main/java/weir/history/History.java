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
import weir.connect.Home;
import weir.connect.Source;
import weir.connect.Sql;
import weir.mapping.Attachment;
import weir.mapping.Fragment;
import weir.mapping.MappedQueue;

/**
 * One queue's recorded past. A time that nobody knows has no bucket. Methods block, and throw {@link
 * weir.connect.DatabaseException} if the store cannot be used.
 */
public final class History implements AutoCloseable {
    /** With its write-ahead log, the file stays under 200 MB. */
    static final long MOST_BYTES = 190_000_000;

    private final Store store;
    private final AtomicLong revision = new AtomicLong();

    History(@Nullable Path file, long mostBytes) {
        store = new Store(file, Sql.load(History.class, "tables"), mostBytes);
    }

    public static History of(Home home, Attachment attachment) {
        return at(fileOf(home, attachment));
    }

    public static Path fileOf(Home home, Attachment attachment) {
        return home.data().resolve("history").resolve(nameOf(attachment) + ".db");
    }

    public static History at(Path file) {
        return new History(file, MOST_BYTES);
    }

    public static History inMemory() {
        return new History(null, MOST_BYTES);
    }

    /**
     * Names a queue's files by its server, database, table, named queue and row filter, whichever role, saved connection
     * or mapping file reaches it.
     */
    public static String nameOf(Attachment attachment) {
        return nameOf(attachment.profile().source(), attachment.queue());
    }

    public static String nameOf(Source source, MappedQueue queue) {
        Fragment where = queue.mapping().jobs().where();
        return nameOf(source, queue, where == null ? "" : "\n" + evenlySpaced(where.text()));
    }

    /** Laying the SQL out anew must not start a new history. Spaces inside quotes are part of a value, and stay. */
    private static String evenlySpaced(String sql) {
        return sql.strip().replaceAll("('[^']*'|\"[^\"]*\")|\\s+", "$1 ");
    }

    /** The name that the queue would have if its mapping had no {@code where}. */
    public static String unfilteredNameOf(Attachment attachment) {
        return nameOf(attachment.profile().source(), attachment.queue(), "");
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
    public List<Bucket> read(Instant from, Instant to, Resolution resolution) {
        List<Bucket> buckets = new ArrayList<>();
        forEach(from, to, resolution, buckets::add);
        return buckets;
    }

    /** As {@link #read}, without holding them all. The reader must not use this history meanwhile. */
    public void forEach(Instant from, Instant to, Resolution resolution, Consumer<Bucket> reader) {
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
    public void add(List<Bucket> buckets) {
        Resolution step = Resolution.TEN_SECONDS;
        if (buckets.stream()
                .anyMatch(bucket -> bucket.seconds() != step.seconds() || bucket.startSecond() % step.seconds() != 0)) {
            throw new IllegalArgumentException("A bucket must last ten seconds and start on a multiple of ten");
        }
        List<Bucket> ordered = buckets.stream()
                .sorted(Comparator.comparingLong(Bucket::startSecond))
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

    <T> T reading(Function<Tables, T> work) {
        return store.read(handle -> work.apply(new Tables(handle)));
    }

    void write(Consumer<Tables> work) {
        writing(tables -> {
            work.accept(tables);
            return true;
        });
    }

    <T> T writing(Function<Tables, T> work) {
        return store.write(handle -> work.apply(new Tables(handle)));
    }

    @Override
    public void close() {
        store.close();
    }
}

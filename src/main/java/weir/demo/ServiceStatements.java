package weir.demo;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.statement.Query;
import org.jdbi.v3.core.statement.SqlStatement;
import org.jspecify.annotations.Nullable;
import weir.sql.Sql;

/**
 * Every statement that the simulated service runs. A worker's write does nothing once its job was cancelled or
 * reclaimed.
 */
record ServiceStatements(Jdbi jdbi, WorkerSettings settings) {

    /** The parts of statements that need the columns of {@link WorkerSettings#routed}. */
    private static final Map<String, String> ROUTING = Map.of(
            "routing_columns", ", queue, kind, urgency, ready_at",
            "routing_values", ", queue, kind, urgency, at",
            "claimable", "AND queue = :queue AND ready_at <= now()",
            "urgent_first", "urgency DESC,",
            "back_off",
                    ", ready_at = CASE WHEN :backs_off THEN now() + interval '5 s' * 2 ^ (attempt - 1) ELSE ready_at END");

    /**
     * One attempt at a job.
     *
     * @param reclaimed whether the attempt before it ended in an expired lease
     * @param pages those left to parse
     * @param untried those of them that were never parsed before
     */
    record Claim(UUID job, int attempt, boolean reclaimed, List<Integer> pages, List<Integer> untried) {}

    static String sql(String name) {
        return Sql.load(ServiceStatements.class, name).text();
    }

    private String routedSql(String name) {
        Map<String, String> slots = new HashMap<>(ROUTING);
        slots.replaceAll((_, fragment) -> settings.routed() ? fragment : "");
        return Sql.load(ServiceStatements.class, name).with(slots).text();
    }

    void upload(List<Upload> uploads) {
        jdbi.useHandle(handle -> handle.createUpdate(routedSql("upload"))
                .bindArray("queues", String.class, column(uploads, upload -> upload.channel().queue))
                .bindArray("kinds", String.class, column(uploads, Upload::kind))
                .bindArray("urgencies", Integer.class, column(uploads, Upload::urgency))
                .bindArray("jobs", UUID.class, column(uploads, Upload::job))
                .bindArray("documents", UUID.class, column(uploads, Upload::document))
                .bindArray("tenants", String.class, column(uploads, Upload::tenant))
                .bindArray("names", String.class, column(uploads, Upload::fileName))
                .bindArray("keys", String.class, column(uploads, Upload::objectKey))
                .bindArray("pages", Integer.class, column(uploads, Upload::pages))
                .execute());
    }

    void publish() {
        jdbi.useHandle(handle -> handle.execute(sql("publish")));
    }

    List<Claim> claim(Channel channel, String worker) {
        return jdbi.withHandle(handle -> handle.createQuery(routedSql("claim"))
                .bind("queue", channel.queue)
                .bind("worker", worker)
                .bind("batch", settings.batch())
                .bind("lease", WorkerSettings.seconds(settings.lease()))
                .bind("grace", WorkerSettings.seconds(settings.grace()))
                .map((row, _) -> new Claim(
                        row.getObject("id", UUID.class),
                        row.getInt("attempt"),
                        row.getBoolean("reclaimed"),
                        List.of((Integer[]) row.getArray("pages").getArray()),
                        List.of((Integer[]) row.getArray("untried").getArray())))
                .list());
    }

    void heartbeat(List<Claim> claims) {
        jdbi.useHandle(handle -> handle.createUpdate(sql("heartbeat"))
                .bindArray("jobs", UUID.class, column(claims, Claim::job))
                .bindArray("attempts", Integer.class, column(claims, Claim::attempt))
                .bind("lease", WorkerSettings.seconds(settings.lease()))
                .execute());
    }

    /** Records a page as done or, with an error, as failed. False if the claim is lost. */
    boolean recordPage(Claim claim, int page, @Nullable String error) {
        return jdbi.withHandle(handle -> bindClaim(handle.createQuery(sql("record-page")), claim)
                .bind("page", page)
                .bind("error", error)
                .mapTo(Boolean.class)
                .one());
    }

    /** Gives the job the state that its pages call for. */
    void conclude(Claim claim) {
        // Two statements, so that the second sees what whoever held the lock did to the pages.
        jdbi.useTransaction(handle -> {
            Query lock = bindClaim(handle.createQuery(sql("lock-job")), claim);
            if (lock.mapTo(UUID.class).findOne().isPresent()) {
                handle.createUpdate(sql("conclude")).bind("job", claim.job()).execute();
            }
        });
    }

    void fail(Claim claim, String error) {
        release(claim, "failed", error);
    }

    /** With an error, the job backs off. */
    void handBack(Claim claim, @Nullable String error) {
        release(claim, "queued", error);
    }

    private void release(Claim claim, String state, @Nullable String error) {
        jdbi.useHandle(handle -> bindClaim(handle.createUpdate(routedSql("release")), claim)
                .bind("backs_off", state.equals("queued") && error != null)
                .bind("state", state)
                .bind("error", error)
                .execute());
    }

    private static <S extends SqlStatement<S>> S bindClaim(S statement, Claim claim) {
        return statement.bind("job", claim.job()).bind("attempt", claim.attempt());
    }

    private static <T, V> List<V> column(List<T> rows, Function<T, V> value) {
        return rows.stream().map(value).toList();
    }
}

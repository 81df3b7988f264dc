package weir.demo;

import java.util.Collection;
import java.util.List;
import java.util.UUID;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.statement.SqlStatement;
import org.jspecify.annotations.Nullable;
import weir.sql.Sql;

/** Every statement that the simulated service runs. A write on a claim does nothing once the job has moved on. */
final class ServiceStatements {
    private static final String UPLOAD = sql("upload");
    private static final String PUBLISH = sql("publish");
    private static final String CLAIM = sql("claim");
    private static final String HEARTBEAT = sql("heartbeat");
    private static final String RECORD_PAGE = sql("record-page");
    private static final String HOLD = sql("hold");
    private static final String CONCLUDE = sql("conclude");
    private static final String LET_GO = sql("let-go");

    /**
     * One attempt at a job.
     *
     * @param reclaimed whether the attempt before it ended in an expired lease
     * @param pages those left to parse
     * @param untried those of them that were never parsed before
     */
    record Claim(UUID job, int attempt, boolean reclaimed, List<Integer> pages, List<Integer> untried) {}

    private final Jdbi jdbi;
    private final WorkerSettings pace;

    ServiceStatements(Jdbi jdbi, WorkerSettings pace) {
        this.jdbi = jdbi;
        this.pace = pace;
    }

    static String sql(String name) {
        return Sql.load(ServiceStatements.class, name).text();
    }

    void upload(List<Upload> uploads) {
        jdbi.useHandle(handle -> handle.createUpdate(UPLOAD)
                .bindArray("jobs", UUID.class, uploads.stream().map(Upload::job).toList())
                .bindArray(
                        "documents",
                        UUID.class,
                        uploads.stream().map(Upload::document).toList())
                .bindArray(
                        "tenants",
                        String.class,
                        uploads.stream().map(Upload::tenant).toList())
                .bindArray(
                        "names",
                        String.class,
                        uploads.stream().map(Upload::fileName).toList())
                .bindArray(
                        "keys",
                        String.class,
                        uploads.stream().map(Upload::objectKey).toList())
                .bindArray(
                        "pages",
                        Integer.class,
                        uploads.stream().map(Upload::pages).toList())
                .execute());
    }

    void publish() {
        jdbi.useHandle(handle -> handle.execute(PUBLISH));
    }

    List<Claim> claim(String worker) {
        return jdbi.withHandle(handle -> handle.createQuery(CLAIM)
                .bind("worker", worker)
                .bind("batch", pace.batch())
                .bind("lease", WorkerSettings.seconds(pace.lease()))
                .bind("grace", WorkerSettings.seconds(pace.grace()))
                .map((row, _) -> new Claim(
                        row.getObject("id", UUID.class),
                        row.getInt("attempt"),
                        row.getBoolean("reclaimed"),
                        List.of((Integer[]) row.getArray("pages").getArray()),
                        List.of((Integer[]) row.getArray("untried").getArray())))
                .list());
    }

    void heartbeat(Collection<Claim> claims) {
        jdbi.useHandle(handle -> handle.createUpdate(HEARTBEAT)
                .bindArray("jobs", UUID.class, claims.stream().map(Claim::job).toList())
                .bindArray(
                        "attempts",
                        Integer.class,
                        claims.stream().map(Claim::attempt).toList())
                .bind("lease", WorkerSettings.seconds(pace.lease()))
                .execute());
    }

    /** Records a page as done or, with an error, as failed. False if the claim is lost. */
    boolean recordPage(Claim claim, int page, @Nullable String error) {
        return jdbi.withHandle(handle -> fenced(handle.createQuery(RECORD_PAGE), claim)
                .bind("page", page)
                .bind("error", error)
                .mapTo(Boolean.class)
                .one());
    }

    /** Gives the job the state that its pages call for. */
    void conclude(Claim claim) {
        // Two statements, so that the second sees what whoever held the lock did to the pages.
        jdbi.useTransaction(handle -> {
            if (fenced(handle.createQuery(HOLD), claim)
                    .mapTo(UUID.class)
                    .findOne()
                    .isPresent()) {
                handle.createUpdate(CONCLUDE).bind("job", claim.job()).execute();
            }
        });
    }

    void fail(Claim claim, String error) {
        letGo(claim, "failed", error);
    }

    void handBack(Claim claim, @Nullable String error) {
        letGo(claim, "queued", error);
    }

    private void letGo(Claim claim, String state, @Nullable String error) {
        jdbi.useHandle(handle -> fenced(handle.createUpdate(LET_GO), claim)
                .bind("state", state)
                .bind("error", error)
                .execute());
    }

    private static <S extends SqlStatement<S>> S fenced(S statement, Claim claim) {
        return statement.bind("job", claim.job()).bind("attempt", claim.attempt());
    }
}

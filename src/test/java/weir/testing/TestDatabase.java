package weir.testing;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import weir.db.libpq.Source;
import weir.db.saved.Profile;
import weir.mapping.QueueConnection;

/** A database of one test's own, reached as its owner without any of Weir's code. */
public final class TestDatabase implements AutoCloseable {
    /** What the owner of the six-column table built for the workers' claim query. */
    public enum Index {
        COMPOSITE("CREATE INDEX parse_jobs_claim ON parse_jobs (state, enqueued_at)"),
        PARTIAL("CREATE INDEX parse_jobs_claim ON parse_jobs (enqueued_at) WHERE state IN ('queued', 'running')"),
        NONE("");

        public final String sql;

        Index(String sql) {
            this.sql = sql;
        }
    }

    private final Source server;
    private final Source owner;

    private TestDatabase(Source server) {
        this.server = server;
        this.owner = server.with("dbname", uniqueName("test"));
        run(server, "CREATE DATABASE " + owner.database());
    }

    public static TestDatabase empty() {
        return on(TestServer.shared());
    }

    /** An empty database on a server of the test's choice, given as a superuser's source. */
    public static TestDatabase on(Source server) {
        return new TestDatabase(server);
    }

    /** Loads the six-column table, which also gets 40 live leases, 5 expired ones and 15 partial jobs. */
    public TestDatabase withParseJobs(int done, int queued, Index index) {
        execute(fixture("parse-jobs")
                .replace(":done", String.valueOf(done))
                .replace(":queued", String.valueOf(queued)));
        return execute(index.sql).execute("VACUUM ANALYZE parse_jobs");
    }

    /** Loads the table of named queues, kinds, priorities and reminders. One finished job in 200 is dead. */
    public TestDatabase withTasks(int done, int queued, int scheduled) {
        execute(fixture("tasks")
                .replace(":done", String.valueOf(done))
                .replace(":queued", String.valueOf(queued))
                .replace(":scheduled", String.valueOf(scheduled)));
        return execute("VACUUM ANALYZE tasks");
    }

    /** Loads documents, jobs, pages and an outbox, with six jobs; the first is paused on page 34 of 212. */
    public TestDatabase withPipeline() {
        return execute(fixture("pipeline"));
    }

    public static String fixture(String name) {
        try (InputStream file = TestDatabase.class.getResourceAsStream("/fixtures/" + name + ".sql")) {
            return new String(file.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    public Source owner() {
        return owner;
    }

    /** A new role that may only SELECT, from the tables that exist by now. */
    public Source reader() {
        return role("SELECT ON ALL TABLES IN SCHEMA public");
    }

    /** A new role with a password and those grants, such as {@code "SELECT ON parse_jobs"}. */
    public Source role(String... grants) {
        Source role = owner.with("user", uniqueName("role")).with("password", uniqueName("secret"));
        execute("CREATE ROLE " + role.user() + " LOGIN PASSWORD '" + role.password() + "'");
        for (String grant : grants) {
            execute("GRANT " + grant + " TO " + role.user());
        }
        return role;
    }

    /** Attaches Weir as a role that may only SELECT. */
    public QueueConnection attachAsReader() {
        return QueueConnection.open(Profile.of(reader()));
    }

    /** A source as a user would type it, password included. */
    public static String url(Source source) {
        return "postgres://" + source.user() + ":" + source.password() + "@" + source.address() + "/"
                + source.database();
    }

    /** Runs one or more statements in a session of their own, whose statistics the server gets as it ends. */
    public TestDatabase execute(String sql) {
        run(owner, sql);
        return this;
    }

    public long count(String sql) {
        try (Handle handle = open()) {
            return handle.createQuery(sql).mapTo(Long.class).one();
        }
    }

    public List<Map<String, Object>> rows(String sql) {
        try (Handle handle = open()) {
            return handle.createQuery(sql).mapToMap().list();
        }
    }

    /** A session for the test to keep, as a worker or a migration would. */
    public Handle open() {
        return Jdbi.open(() -> connect(owner));
    }

    public static Connection connect(Source source) throws SQLException {
        return DriverManager.getConnection(
                "jdbc:postgresql://" + source.address() + "/" + source.database(), source.user(), source.password());
    }

    private static void run(Source source, String sql) {
        try (Connection connection = connect(source);
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException failure) {
            throw new IllegalStateException(failure);
        }
    }

    private static String uniqueName(String prefix) {
        return prefix + "_" + UUID.randomUUID().toString().substring(0, 8);
    }

    @Override
    public void close() {
        run(server, "DROP DATABASE " + owner.database() + " WITH (FORCE)");
    }
}

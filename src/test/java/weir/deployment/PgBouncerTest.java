package weir.deployment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.db.Database;
import weir.db.libpq.Source;
import weir.db.saved.Profile;
import weir.model.DatabaseException;
import weir.testing.PgBouncer;
import weir.testing.TestDatabase;
import weir.testing.TestDatabase.Index;
import weir.testing.TestServer;

class PgBouncerTest {
    /** All that one client of a server connection can leave behind for the next. */
    private static final String SESSION = """
            SELECT pg_backend_pid() AS backend,
                   current_user AS role,
                   current_setting('transaction_read_only') AS read_only,
                   (SELECT string_agg(name || '=' || setting, ' ' ORDER BY name) FROM pg_settings
                    WHERE setting IS DISTINCT FROM reset_val) AS settings,
                   (SELECT count(*) FROM pg_prepared_statements) AS statements,
                   (SELECT count(*) FROM pg_cursors WHERE name != '') AS cursors,
                   (SELECT count(*) FROM pg_listening_channels()) AS channels,
                   (SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid()) AS locks,
                   pg_my_temp_schema()::bigint AS temporary""";

    @TempDir
    Path folder;

    @BeforeEach
    void skipWithoutPgBouncer() {
        PgBouncer.program();
    }

    @Test
    void everythingWorksAndAWorkerOnTheSameServerConnectionNoticesNothing() {
        Scenario.inEach(List.of(Index.values()), index -> {
            try (TestDatabase database = Scenario.load(TestServer.shared(), index);
                    PgBouncer pooler = new PgBouncer(
                            Files.createDirectory(folder.resolve(index.name())), Scenario.operator(database));
                    Handle worker = worker(pooler.source());
                    ScheduledExecutorService meanwhile = Executors.newSingleThreadScheduledExecutor()) {
                Map<String, Object> untouched = session(worker);
                Set<Map<String, Object>> seen = ConcurrentHashMap.newKeySet();
                Future<?> looking = meanwhile.scheduleWithFixedDelay(
                        () -> seen.add(session(worker)), 0, 200, TimeUnit.MILLISECONDS);

                try (Scenario scenario = new Scenario(database, Profile.of(pooler.source()), folder)) {
                    scenario.play(index);
                }

                assertThat(looking).as("the worker met no error").isNotDone();
                looking.cancel(false);
                meanwhile.submit(() -> seen.add(session(worker))).get();
                assertThat(seen).containsExactly(untouched);
                assertThat(worker.execute("UPDATE parse_jobs SET attempt = 2 WHERE state = 'partial'"))
                        .isEqualTo(15);
            }
        });
    }

    @Test
    void aFailedReadLeavesNothingBehindWhereAPlainSetWould() throws Exception {
        try (TestDatabase database = TestDatabase.empty().withPipeline();
                PgBouncer pooler = new PgBouncer(folder, Scenario.operator(database));
                Handle worker = worker(pooler.source());
                Database weir = Database.open(pooler.source())) {
            Map<String, Object> untouched = session(worker);

            assertThatThrownBy(() -> weir.read(transaction -> transaction
                            .update("UPDATE parse_jobs SET attempt = 0")
                            .execute()))
                    .hasMessageContaining("read-only");
            assertThat(session(worker)).isEqualTo(untouched);

            try (Handle careless = worker(pooler.source())) {
                careless.execute("SET default_transaction_read_only = on");
            }
            assertThat(session(worker)).as("this test can see a leak").containsEntry("read_only", "on");
        }
    }

    @Test
    void thePoolersRefusalsAreWordedAsTheServersAre() throws Exception {
        try (TestDatabase database = TestDatabase.empty();
                PgBouncer pooler = new PgBouncer(folder, database.role())) {
            assertThat(refusal(pooler.source().with("password", "wrong"))).isEqualTo(DatabaseException.Kind.PASSWORD);
            assertThat(refusal(pooler.source().with("dbname", "absent"))).isEqualTo(DatabaseException.Kind.NO_DATABASE);
        }
    }

    private static DatabaseException.Kind refusal(Source source) {
        return catchThrowableOfType(
                        DatabaseException.class, () -> Database.open(source).close())
                .kind();
    }

    private static Handle worker(Source source) {
        return Jdbi.open(
                "jdbc:postgresql://" + source.address() + "/" + source.database() + "?prepareThreshold=0",
                source.user(),
                source.password());
    }

    private static Map<String, Object> session(Handle worker) {
        return worker.createQuery(SESSION).mapToMap().one();
    }
}

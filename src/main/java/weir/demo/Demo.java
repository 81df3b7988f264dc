package weir.demo;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jdbi.v3.core.JdbiException;
import weir.db.libpq.Source;
import weir.db.saved.Profile;
import weir.model.DatabaseException;
import weir.model.DatabaseException.Kind;
import weir.sql.Sql;
import weir.store.AppFolders;

/**
 * A real PostgreSQL with a simulated document service on it, opened in the middle of the morning's burst.
 *
 * @param profile the dashboard's connection, as an ordinary role that may watch and act
 */
public record Demo(EmbeddedServer server, SimulatedService service, Profile profile) implements AutoCloseable {
    /** How many invoices the panel sends at a click. */
    public static final int INVOICES = 10_000;

    private static final String ROLE = "weir";
    private static final Map<String, String> SETTINGS = Map.ofEntries(
            Map.entry("wal_level", "minimal"),
            Map.entry("max_wal_senders", "0"),
            Map.entry("max_wal_size", "128MB"),
            Map.entry("work_mem", "16MB"),
            Map.entry("default_statistics_target", "20"),
            Map.entry("random_page_cost", "1.1"));

    /**
     * Takes a few seconds.
     *
     * @throws DatabaseException if PostgreSQL cannot be set up
     */
    public static Demo start(AppFolders home) {
        CompletableFuture<DemoSeeder> seeder = CompletableFuture.supplyAsync(DemoSeeder::new);
        EmbeddedServer server = EmbeddedServer.start(home, PostgresBinaries.bundled(home), SETTINGS);
        SimulatedService service = null;
        try {
            service = new SimulatedService(server.superuser(), WorkerSettings.DEMO);
            long opening = seeder.join().seed(service.jdbi());
            service.open(new MorningTraffic(), MorningTraffic.WORKERS, opening);
            Source operator = createOperatorRole(service, server.superuser());
            return new Demo(server, service, Profile.of(operator).named("Demo").withActions(true));
        } catch (RuntimeException failure) {
            try (server) {
                if (service != null) {
                    service.close();
                }
            }
            throw failure instanceof JdbiException || failure instanceof CompletionException
                    ? new DatabaseException(Kind.OTHER, "The demo did not start: " + failure.getMessage(), failure)
                    : failure;
        }
    }

    private static Source createOperatorRole(SimulatedService service, Source superuser) {
        String password = RandomPassword.random();
        String grants = Sql.load(Demo.class, "operator")
                .with("role", Sql.identifier(ROLE))
                .with("verifier", Sql.literal(RandomPassword.verifier(password)))
                .text();
        service.jdbi().useHandle(handle -> handle.execute(grants));
        return superuser.with("user", ROLE).with("password", password);
    }

    @Override
    public void close() {
        try (server) {
            service.close();
        }
    }
}

package weir.demo;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jdbi.v3.core.JdbiException;
import weir.connect.DatabaseException;
import weir.connect.DatabaseException.Kind;
import weir.connect.Home;
import weir.connect.Profile;
import weir.connect.Source;
import weir.connect.Sql;

/** A real PostgreSQL with a simulated document service on it, opened in the middle of the morning's burst. */
public final class Demo implements AutoCloseable {
    /** How many invoices the panel sends at a click. */
    public static final int INVOICES = 10_000;

    private static final String ROLE = "weir";
    private static final Map<String, String> SETTINGS = Map.of(
            "wal_level",
            "minimal",
            "max_wal_senders",
            "0",
            "max_wal_size",
            "128MB",
            "work_mem",
            "16MB",
            "default_statistics_target",
            "20",
            "random_page_cost",
            "1.1");

    private final EmbeddedServer server;
    private final Service service;
    private final Profile profile;

    private Demo(EmbeddedServer server, Service service, Profile profile) {
        this.server = server;
        this.service = service;
        this.profile = profile;
    }

    /**
     * Takes a few seconds.
     *
     * @throws DatabaseException if PostgreSQL cannot be set up
     */
    public static Demo start(Home home) {
        CompletableFuture<Seed> seed = CompletableFuture.supplyAsync(() -> new Seed(Pace.DEMO));
        EmbeddedServer server = EmbeddedServer.start(home, Binaries.bundled(home), SETTINGS);
        Service service = null;
        try {
            service = new Service(server.superuser(), Pace.DEMO);
            long opening = seed.join().plant(service.jdbi());
            service.open(new Morning(), Morning.WORKERS, opening);
            Source operator = admitOperator(service, server.superuser());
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

    private static Source admitOperator(Service service, Source superuser) {
        String password = Password.random();
        String grants = Sql.load(Demo.class, "operator")
                .with("role", Sql.identifier(ROLE))
                .with("verifier", Sql.literal(Password.verifier(password)))
                .text();
        service.jdbi().useHandle(handle -> handle.execute(grants));
        return superuser.with("user", ROLE).with("password", password);
    }

    /** The dashboard's way in: an ordinary role that may watch and act. */
    public Profile profile() {
        return profile;
    }

    /** The panel's controls. */
    public Service service() {
        return service;
    }

    @Override
    public void close() {
        try (server) {
            service.close();
        }
    }
}

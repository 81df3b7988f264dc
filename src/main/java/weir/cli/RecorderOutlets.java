package weir.cli;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import weir.alert.AlertService;
import weir.alert.Route;
import weir.alert.Routes;
import weir.db.saved.Profile;
import weir.http.Endpoint;
import weir.http.Heartbeat;
import weir.metrics.MetricsServer;
import weir.metrics.QueueMetrics;
import weir.model.Snapshot;

/** What all the queues of {@code weir record} share to reach the outside: routes, metrics and the heartbeat. */
final class RecorderOutlets implements AutoCloseable {
    private final List<Route> routes = Routes.fromEnvironment(System.getenv());
    private final List<Outlet> queues = new CopyOnWriteArrayList<>();
    private final @Nullable MetricsServer server;
    private final @Nullable Heartbeat heartbeat;
    private final BaseCommand command;
    private final boolean testsRoutes;
    private final Set<String> testedReceivers = ConcurrentHashMap.newKeySet();
    private volatile boolean failedTest;

    /** One queue's part. */
    final class Outlet {
        private final @Nullable QueueMetrics metrics;
        private volatile @Nullable AlertService alerts;

        private Outlet(String connection) {
            metrics = server == null ? null : server.add(connection);
        }

        /** Returns the routes that the alerts will take. */
        List<Route> connect(AlertService current) {
            current.sendTo(routes);
            alerts = current;
            if (metrics != null) {
                metrics.showAlerts(current::all, current::unsent);
            }
            return routes.isEmpty() ? current.settings().routes() : routes;
        }

        /** Once for each receiver, so that fifty queues do not page fifty times. */
        void testIfAsked(List<Route> taken, String queue) {
            if (!testsRoutes) {
                return;
            }
            if (taken.isEmpty()) {
                failTest("[" + queue + "] has no route to test.");
            }
            for (Route route : taken) {
                if (testedReceivers.add(route.receiverId())) {
                    Optional<String> failure = route.test(queue);
                    failure.ifPresentOrElse(
                            why -> failTest("The test of " + route + " failed. " + why),
                            () -> command.out().println(route + " took the test."));
                }
            }
        }

        void accept(Snapshot snapshot) {
            if (metrics != null) {
                metrics.accept(snapshot);
            }
        }

        private boolean isWorking() {
            AlertService current = alerts;
            return current != null && current.isWorking();
        }
    }

    RecorderOutlets(BaseCommand command, @Nullable String metricsAddress, boolean testsRoutes) {
        this.command = command;
        this.testsRoutes = testsRoutes;
        String typed = System.getenv().getOrDefault("WEIR_HEARTBEAT", "");
        Endpoint url = typed.isBlank() ? null : Endpoint.parse(typed, "WEIR_HEARTBEAT");
        server = metricsAddress == null ? null : new MetricsServer(metricsAddress);
        if (server != null) {
            command.out()
                    .println("Metrics are at " + server.url()
                            + (server.isOnLoopback() ? "" : ", for anyone who can reach that port"));
        }
        heartbeat = url == null
                ? null
                : new Heartbeat(
                        url,
                        () -> !queues.isEmpty() && queues.stream().allMatch(Outlet::isWorking),
                        problem ->
                                command.err().println(Instant.now().truncatedTo(ChronoUnit.SECONDS) + " " + problem));
    }

    Outlet add(Profile profile) {
        Outlet outlet = new Outlet(profile.name());
        queues.add(outlet);
        return outlet;
    }

    private void failTest(String why) {
        failedTest = true;
        command.err().println(why);
    }

    boolean hasFailedTest() {
        return failedTest;
    }

    @Override
    public void close() {
        try (MetricsServer _ = server;
                Heartbeat _ = heartbeat) {
            // Closes those that there are.
        }
    }
}

package weir.demo;

import static weir.testing.TestWindow.patiently;

import java.time.ZoneOffset;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import org.awaitility.core.ConditionTimeoutException;
import weir.mapping.QueueConnection;
import weir.model.Headline;
import weir.model.Snapshot;
import weir.model.Verdict;
import weir.monitor.Monitor;
import weir.testing.TestDatabase;

/** The simulated service on empty tables, with Weir's monitor watching from before the first upload. */
final class Scene implements AutoCloseable {
    final TestDatabase database = TestDatabase.empty().withPipeline().execute("TRUNCATE documents CASCADE");
    final ScriptedService service;

    private final AtomicReference<Snapshot> latest = new AtomicReference<>();
    private final QueueConnection connection = database.attachAsReader();
    private final Monitor monitor = Monitor.start(connection, latest::set);

    Scene(TestWorkers settings) {
        service = ScriptedService.start(database.owner(), settings);
        await(snapshot -> snapshot.reading().progress() == 1);
    }

    /** Sets the demo's own quiet day going: its workers and its trickle. */
    Scene keepingUp() {
        service.setWorkers(MorningTraffic.WORKERS);
        service.setArrivals(MorningTraffic.TRICKLE_PER_SECOND);
        await(Verdict.KEEPING_UP);
        return this;
    }

    Snapshot await(Verdict verdict) {
        return await(snapshot -> snapshot.verdict() == verdict);
    }

    Snapshot await(Predicate<Snapshot> wanted) {
        try {
            return patiently().until(latest::get, seen -> seen != null && seen.reading() != null && wanted.test(seen));
        } catch (ConditionTimeoutException never) {
            throw new AssertionError("Weir still says " + Headline.of(latest.get(), ZoneOffset.UTC));
        }
    }

    static String sentence(Snapshot snapshot) {
        return Headline.of(snapshot, ZoneOffset.UTC).sentence();
    }

    @Override
    public void close() {
        monitor.close();
        connection.close();
        service.close();
        database.close();
    }
}

package weir.demo;

import static weir.testing.TestWindow.patiently;

import java.time.ZoneOffset;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import org.awaitility.core.ConditionTimeoutException;
import weir.mapping.Attachment;
import weir.monitor.Monitor;
import weir.queue.Headline;
import weir.queue.Snapshot;
import weir.queue.Verdict;
import weir.testing.TestDatabase;

/** The simulated service on empty tables, with Weir's monitor watching from before the first upload. */
final class Scene implements AutoCloseable {
    final TestDatabase database = TestDatabase.empty().withPipeline().execute("TRUNCATE documents CASCADE");
    final Service service;

    private final AtomicReference<Snapshot> latest = new AtomicReference<>();
    private final Attachment attachment = database.attachAsReader();
    private final Monitor monitor = Monitor.start(attachment, latest::set);

    Scene(Pace pace) {
        service = Service.start(database.owner(), pace);
        await(snapshot -> snapshot.reading().progress() == 1);
    }

    /** Sets the demo's own quiet day going: its workers and its trickle. */
    Scene keepingUp() {
        service.setWorkers(Morning.WORKERS);
        service.setArrivals(Morning.TRICKLE_PER_SECOND);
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
        attachment.close();
        service.close();
        database.close();
    }
}

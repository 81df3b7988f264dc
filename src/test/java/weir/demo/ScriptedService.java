package weir.demo;

import static weir.model.UsageException.throwIf;

import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import weir.db.libpq.Source;

/** The demo's service, with the uploads that a test asks for in place of the morning's. */
public final class ScriptedService extends SimulatedService {
    private static final int MAX_ARRIVALS = 5000;

    private final ServiceStatements statements;
    private volatile double perSecond;

    private ScriptedService(Source source, WorkerSettings settings) {
        super(source, settings);
        statements = new ServiceStatements(jdbi(), settings);
    }

    /** Starts with the dispatcher running, no workers and no arrivals. */
    public static ScriptedService start(Source source, TestWorkers workers) {
        ScriptedService service = new ScriptedService(source, workers.settings());
        service.open(service::evenlySpaced, 0, System.nanoTime());
        return service;
    }

    /** Uploads that many documents in one transaction, and returns when it has committed. */
    public void upload(int documents) {
        statements.upload(uploads(documents, ThreadLocalRandom.current()));
    }

    /** The uploads are evenly spaced, so that a test knows what to expect. */
    public void setArrivals(double jobsPerSecond) {
        throwIf(
                !(jobsPerSecond >= 0 && jobsPerSecond <= MAX_ARRIVALS),
                "Choose 0 to " + MAX_ARRIVALS + " jobs a second.");
        perSecond = jobsPerSecond;
    }

    public void setDispatcherStalled(boolean stalled) {
        set(Fault.DISPATCHER_STALLS, stalled);
    }

    public void setOcrFailing(boolean failing) {
        set(Fault.OCR_FAILS, failing);
    }

    private List<Upload> evenlySpaced(double from, double to, RandomGenerator random) {
        double rate = perSecond;
        return uploads((long) (to * rate) - (long) (from * rate), random);
    }

    static List<Upload> uploads(long count, RandomGenerator random) {
        return Stream.generate(() -> Upload.everyday(random)).limit(count).toList();
    }
}

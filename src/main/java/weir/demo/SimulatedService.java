package weir.demo;

import static weir.model.UsageException.throwIf;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.db.libpq.Source;
import weir.sql.NamedParameters;

/**
 * A simulated document service on a database with the pipeline schema: customers, workers and an outbox dispatcher.
 * Any thread may use the controls, and only {@link #close} waits for the database.
 */
public class SimulatedService implements AutoCloseable {
    public static final int MAX_WORKERS = 32;
    static final long DISPATCH_MILLIS = 400;

    private static final Logger LOG = LoggerFactory.getLogger(SimulatedService.class);

    private static final int CONNECTIONS = 6;
    private static final long UPLOAD_MILLIS = 200;
    private static final long STOP_SECONDS = 5;

    private final HikariDataSource pool;
    private final Jdbi jdbi;
    private final ServiceStatements statements;
    private final OcrService ocr = new OcrService();
    private final Customers customers;
    private final WorkerPool workerPool;
    private final WorkerPool emailWorkers;
    private final ExecutorService workerThreads;
    private final ScheduledExecutorService timers;
    private final Set<Fault> faults = ConcurrentHashMap.newKeySet();

    /** Connects, but touches no table before {@link #open}. */
    SimulatedService(Source source, WorkerSettings settings) {
        HikariConfig config = new HikariConfig();
        config.setJdbcUrl("jdbc:postgresql://" + source.address() + "/" + source.database());
        config.setUsername(source.user());
        config.setPassword(source.password());
        config.addDataSourceProperty("ApplicationName", "document-service");
        config.setMaximumPoolSize(CONNECTIONS);
        config.setConnectionTimeout(TimeUnit.SECONDS.toMillis(STOP_SECONDS));
        pool = new HikariDataSource(config);
        jdbi = NamedParameters.over(pool);
        statements = new ServiceStatements(jdbi, settings);
        customers = new Customers(statements);
        ThreadFactory threads = Thread.ofPlatform().daemon().name("demo-", 1).factory();
        workerThreads = Executors.newCachedThreadPool(threads);
        timers = Executors.newScheduledThreadPool(2, threads);
        workerPool = workersOf(Channel.UPLOADS);
        emailWorkers = workersOf(Channel.EMAIL);
    }

    private WorkerPool workersOf(Channel channel) {
        return new WorkerPool(
                channel,
                (name, since) -> new Worker(channel, name, statements, ocr, statements.settings(), since),
                workerThreads);
    }

    private void staffEmailQueue(long since) {
        boolean served = statements.settings().routed() && !has(Fault.UNSERVED_QUEUE);
        emailWorkers.resize(served ? MorningTraffic.EMAIL_WORKERS : 0, since);
    }

    Jdbi jdbi() {
        return jdbi;
    }

    /** Starts the simulation. It catches up on the time since {@code since}, a {@link System#nanoTime}. */
    void open(Customers.Traffic traffic, int workers, long since) {

        workerPool.resize(workers, since);
        staffEmailQueue(since);
        repeat(UPLOAD_MILLIS, () -> customers.uploadWhatIsDue(traffic, since));
        repeat(DISPATCH_MILLIS, () -> {
            if (!has(Fault.DISPATCHER_STALLS)) {
                statements.publish();
            }
        });
    }

    /** Has one customer send invoices at 250 a second. False, with none sent, if over 100,000 would be pending. */
    public boolean sendInvoices(int count) {
        throwIf(count < 0, "The number of invoices cannot be negative.");
        return customers.orderInvoices(count);
    }

    public int invoicesToSend() {
        return customers.invoicesToSend();
    }

    /** Those of the uploads queue. */
    public int workers() {
        return workerPool.size();
    }

    /** Workers that are removed hand their jobs back. */
    public void setWorkers(int count) {
        throwIf(count < 0 || count > MAX_WORKERS, "Choose 0 to " + MAX_WORKERS + " workers.");
        workerPool.resize(count, System.nanoTime());
    }

    /** Kills a worker in the middle of a batch, so that its leases expire. False if there is none. */
    public boolean killWorker() {
        return workerPool.killBusiest();
    }

    public boolean has(Fault fault) {
        return faults.contains(fault);
    }

    public synchronized void set(Fault fault, boolean on) {
        if (on) {
            faults.add(fault);
        } else {
            faults.remove(fault);
        }
        ocr.setFailing(has(Fault.OCR_FAILS));
        workerPool.setOneSlow(has(Fault.SLOW_WORKER));
        staffEmailQueue(System.nanoTime());
    }

    /** The jobs a second that a dependency of all workers allows; empty if it has no limit. */
    public OptionalDouble cap() {
        return ocr.cap();
    }

    public void setCap(OptionalDouble jobsPerSecond) {
        double cap = jobsPerSecond.orElse(0);
        throwIf(cap < 0 || !Double.isFinite(cap), "The cap must be 0 or more jobs a second.");
        ocr.setCap(jobsPerSecond);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Ends with the executor.
    private void repeat(long millis, Runnable step) {
        Runnable guarded = () -> {
            try {
                step.run();
            } catch (JdbiException failure) {
                LOG.debug("The simulated service lost the database", failure);
            }
        };
        timers.scheduleWithFixedDelay(guarded, 0, millis, TimeUnit.MILLISECONDS);
    }

    /** Stops everything; the workers hand their jobs back first. */
    @Override
    public void close() {
        workerPool.stopAll();
        emailWorkers.stopAll();
        timers.shutdown();
        workerThreads.shutdown();
        try (pool) {
            timers.awaitTermination(STOP_SECONDS, TimeUnit.SECONDS);
            workerThreads.awaitTermination(STOP_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}

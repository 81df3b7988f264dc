package weir.http;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Calls a URL once a minute while all is well, so that a service outside notices when the calls stop. */
public final class Heartbeat implements AutoCloseable {
    private static final Duration EVERY = Duration.ofMinutes(1);

    /** After a failure, or while not well, the next try comes this many times sooner. */
    private static final int SOONER = 12;

    private final Thread thread;
    private final Consumer<String> warn;
    private String problem = "";

    /** @param warn hears why calls fail, once for each cause */
    public Heartbeat(Endpoint url, BooleanSupplier well, Consumer<String> warn) {
        this(url, well, warn, EVERY);
    }

    Heartbeat(Endpoint url, BooleanSupplier well, Consumer<String> warn, Duration every) {
        this.warn = warn;
        thread = Thread.ofPlatform().name("weir-heartbeat").daemon().start(() -> {
            try {
                while (!Thread.interrupted()) {
                    Thread.sleep(well.getAsBoolean() ? beat(url, every) : every.dividedBy(SOONER));
                }
            } catch (InterruptedException closed) {
                Thread.currentThread().interrupt();
            }
        });
    }

    /** Returns the pause until the next one. */
    private Duration beat(Endpoint url, Duration every) throws InterruptedException {
        Optional<Refusal> refusal = Requests.USUAL.get(url);
        refusal.map(Refusal::reason)
                .filter(reason -> !reason.equals(problem))
                .ifPresent(reason -> warn.accept("The heartbeat's URL " + reason));
        problem = refusal.map(Refusal::reason).orElse("");
        return refusal.filter(Refusal::temporary)
                .map(why -> Collections.max(List.of(every.dividedBy(SOONER), why.retryAfter())))
                .orElse(every);
    }

    @Override
    public void close() {
        thread.interrupt();
    }
}

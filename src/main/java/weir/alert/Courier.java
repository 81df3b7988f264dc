package weir.alert;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import weir.alert.MessageFile.Message;
import weir.http.Refusal;
import weir.http.Requests;
import weir.model.Format;

/** Sends one receiver's messages in order, on a thread that lives only while some wait. A slow one holds up no other. */
final class Courier {
    /** After the first failure, the second and so on. The last repeats. */
    static final List<Duration> PAUSES =
            List.of(Duration.ofSeconds(2), Duration.ofSeconds(10), Duration.ofSeconds(45), Duration.ofMinutes(2));

    static final Duration STUCK_AFTER = Duration.ofMinutes(15);
    private static final long LOOK_EVERY_MILLIS = 1000;

    private final Route route;
    private final String receiver;
    private final MessageFile messages;
    private final List<Duration> pauses;
    private final Semaphore nudges = new Semaphore(0);
    private @Nullable Thread thread;
    private volatile boolean finishing;
    private volatile MessageFile.Waiting waiting = new MessageFile.Waiting(0, Instant.EPOCH);
    private volatile @Nullable String delay;
    private volatile @Nullable String loss;

    Courier(Route route, MessageFile messages, List<Duration> pauses) {
        this.route = route;
        this.receiver = route.receiverId();
        this.messages = messages;
        this.pauses = pauses;
    }

    /** Starts sending if any message waits, whichever Weir wrote it. */
    synchronized void look() {
        if ((thread == null || !thread.isAlive()) && hasWork()) {
            thread = Thread.ofPlatform().name("weir-courier").daemon().start(this::sendAll);
        }
    }

    private synchronized boolean hasWork() {
        waiting = messages.waiting(receiver);
        if (waiting.messages() == 0) {
            delay = null;
            thread = null;
        }
        return waiting.messages() > 0;
    }

    private void sendAll() {
        try {
            while (hasWork()) {
                int dropped = messages.trim(receiver);
                if (dropped > 0) {
                    loss = "Alerts were not delivered. " + route.type().receiver() + " has more than "
                            + Format.count(MessageFile.MAX_WAITING) + " waiting, or took none for "
                            + Format.counted(MessageFile.KEPT.toDays(), "day") + ", so the oldest were dropped.";
                }
                boolean lastLook = finishing;
                Optional<Message> next = messages.take(receiver);
                if (next.isPresent()) {
                    send(next.get());
                } else if (lastLook) {
                    return;
                } else {
                    boolean _ = nudges.tryAcquire(LOOK_EVERY_MILLIS, TimeUnit.MILLISECONDS);
                }
            }
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }

    private void send(Message message) throws InterruptedException {
        Optional<Refusal> answer;
        try {
            answer = route.send(Requests.USUAL, message.body(), message.written());
        } catch (InterruptedException stopped) {
            messages.putOff(message, Duration.ZERO);
            throw stopped;
        }
        Optional<String> why = answer.map(refusal -> route.type().receiver() + " " + refusal.reason());
        if (answer.filter(Refusal::temporary).isPresent()) {
            Duration pause = pauses.get(Math.min(message.tries(), pauses.size() - 1));
            messages.putOff(message, Collections.max(List.of(pause, answer.get().retryAfter())));
            delay = why.orElseThrow() + " Its alerts are kept, and Weir keeps trying.";
        } else {
            messages.remove(message);
            delay = null;
            loss = why.map(reason -> "The alert \"" + message.title() + "\" was not delivered. " + reason)
                    .orElse(null);
        }
    }

    int unsent() {
        return waiting.messages();
    }

    Optional<String> problem() {
        return Optional.ofNullable(delay).or(() -> Optional.ofNullable(loss));
    }

    /** Whether the last message was lost, or one has waited for long. */
    boolean isFailing() {
        MessageFile.Waiting now = waiting;
        return loss != null
                || (now.messages() > 0 && now.since().plus(STUCK_AFTER).isBefore(Instant.now()));
    }

    /** Sends what is due until the deadline, by {@link System#nanoTime}. The rest stays for the next Weir. */
    void finish(long deadline) {
        finishing = true;
        nudges.release();
        Thread running;
        synchronized (this) {
            running = thread;
        }
        if (running != null) {
            try {
                running.join(Duration.ofNanos(deadline - System.nanoTime()));
                running.interrupt();
                running.join();
            } catch (InterruptedException hurried) {
                running.interrupt();
                Thread.currentThread().interrupt();
            }
        }
    }
}

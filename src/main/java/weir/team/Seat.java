package weir.team;

import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import weir.model.DatabaseException;
import weir.team.Election.Leader;

/**
 * Where one watcher of a queue stands in the team. It leads, it follows the recorder that does, or it is on its own
 * because none does or the store is down. One that is on its own alerts, since twice is better than not at all.
 */
final class Seat {
    private final long id = ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE);
    private final boolean records;
    private final Runnable onChange;
    private volatile long queue;
    private volatile boolean readsQueue;
    private volatile @Nullable Leader leader;
    private volatile @Nullable String problem;
    /** A new watcher follows until it knows better, so that it does not repeat the leader's alerts. */
    private volatile long followsUntil = System.nanoTime() + Election.LEASE.toNanos();

    /** Only one that records may lead. {@code onChange} hears of each new leader. */
    Seat(boolean records, Runnable onChange) {
        this.records = records;
        this.onChange = onChange;
    }

    long id() {
        return id;
    }

    boolean records() {
        return records;
    }

    /** The queue's number in the store; 0 until that is known. */
    long queue() {
        return queue;
    }

    void place(long number) {
        queue = number;
    }

    boolean readsQueue() {
        return readsQueue;
    }

    void setReadsQueue(boolean reads) {
        readsQueue = reads;
    }

    void hear(@Nullable Leader now) {
        boolean changed = !Objects.equals(leader, now) || problem != null;
        if (now == null) {
            stopFollowing();
        } else if (now.recorder() != id) {
            followsUntil = System.nanoTime() + Election.LEASE.toNanos();
        }
        leader = now;
        problem = null;
        if (changed) {
            onChange.run();
        }
    }

    /** A leader goes on alerting, and a follower starts to once the lead that it knew of has lapsed. */
    void hearFailure(DatabaseException failure) {
        problem = failure.getMessage();
        leader = null;
    }

    /** For a new leader, call it once it has the team's latest alerts. */
    void stopFollowing() {
        followsUntil = System.nanoTime();
    }

    boolean follows() {
        return System.nanoTime() - followsUntil < 0;
    }

    boolean holdsLead() {
        Leader now = leader;
        return now != null && now.recorder() == id;
    }

    /** Null if none leads, or if that is not known. */
    @Nullable
    Leader leader() {
        return leader;
    }

    /** Why the last election failed; null if it did not. */
    @Nullable
    String problem() {
        return problem;
    }
}

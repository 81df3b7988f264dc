package weir.monitor.tracking;

import org.jspecify.annotations.Nullable;
import weir.model.Breakdown.Names;
import weir.model.Dimension;
import weir.model.JobState;

/**
 * A job's row as one poll read it. Times are epoch seconds. They and the priority are NaN where the row has none.
 *
 * @param relation the oid of the table or partition that holds it
 * @param address its {@code ctid}, which any write changes
 * @param addressHash the server's hash of that address
 * @param stamp a hash that changes when the row is written or locked, or when a state that is computed changes
 * @param writer the transaction that wrote it
 * @param locker the last transaction to lock it; 0 if none has
 */
public record JobVersion(
        String key,
        long relation,
        String address,
        int addressHash,
        long stamp,
        long writer,
        long locker,
        CountKey counted,
        double enqueued,
        double ready,
        double leaseExpires,
        double started,
        double finished,
        double priority,
        @Nullable String kind,
        @Nullable String tenant,
        @Nullable String worker,
        @Nullable String error,
        @Nullable String heldBy,
        @Nullable String lineage) {
    public JobState state() {
        return counted.state();
    }

    public int attempt() {
        return counted.attempt();
    }

    public long block() {
        return address.isEmpty() ? 0 : Long.parseLong(address, 1, address.indexOf(','), 10);
    }

    public @Nullable String name(Dimension dimension) {
        return switch (dimension) {
            case QUEUE -> counted.queue();
            case KIND -> kind;
            case TENANT -> tenant;
            case WORKER -> worker;
            default -> null;
        };
    }

    /** Its names, with the worker to count it under in place of its own. */
    public Names names(@Nullable String holder) {
        return new Names(counted.queue(), kind, tenant, holder);
    }

    /** The later of its enqueue and ready times: a job that is given a ready time in the past has not waited since. */
    public double due() {
        return Double.isNaN(ready) || enqueued > ready ? enqueued : ready;
    }

    public boolean hasRun() {
        return attempt() > 0 || !Double.isNaN(started);
    }
}

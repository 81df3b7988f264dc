package weir.history;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of a stored {@link HistoryBucket}: its flags, its covered seconds, three masks, the measures' values by
 * rising id, and its waits. The masks have a bit for each {@link Measure#id}. They tell which measures are known, which
 * of those for only part of the time, and which peak above their mean. A reader skips the ids that it does not know.
 */
final class BucketFormat {
    static final BucketFormat CURRENT = new BucketFormat(measure -> measure.id);

    /** The masks have 64 bits, not 16. Without this flag a bucket is just as in format 1. */
    private static final int WIDE_MASKS = 0x40;

    private static final int MAX_BYTES = 1024;

    private final @Nullable Measure[] byId = new Measure[Long.SIZE];

    BucketFormat(ToIntFunction<Measure> ids) {
        for (Measure measure : Measure.values()) {
            if (byId[ids.applyAsInt(measure)] != null) {
                throw new IllegalArgumentException(measure + " has the id of another measure");
            }
            byId[ids.applyAsInt(measure)] = measure;
        }
    }

    byte[] encode(HistoryBucket bucket) {
        ByteBuffer values = ByteBuffer.allocate(MAX_BYTES);
        long known = 0;
        long partly = 0;
        long peaked = 0;
        for (int id = 0; id < byId.length; id++) {
            Measure measure = byId[id];
            if (measure != null && bucket.knows(measure)) {
                known |= 1L << id;
                values.putFloat((float) bucket.mean(measure));
                if (bucket.known(measure) != bucket.covered()) {
                    partly |= 1L << id;
                    values.putFloat((float) bucket.known(measure));
                }
                if (bucket.peak(measure) != bucket.mean(measure)) {
                    peaked |= 1L << id;
                    values.putFloat((float) bucket.peak(measure));
                }
            }
        }
        boolean wide = known >>> Short.SIZE != 0;
        ByteBuffer out = ByteBuffer.allocate(MAX_BYTES)
                .put((byte) (bucket.flags() | (wide ? WIDE_MASKS : 0)))
                .putFloat((float) bucket.covered());
        if (wide) {
            out.putLong(known).putLong(partly).putLong(peaked);
        } else {
            out.putShort((short) known).putShort((short) partly).putShort((short) peaked);
        }
        bucket.waits().write(out.put(values.flip()));
        return Arrays.copyOf(out.array(), out.position());
    }

    HistoryBucket decode(long start, int seconds, byte[] bytes) {
        ByteBuffer in = ByteBuffer.wrap(bytes);
        int flags = Byte.toUnsignedInt(in.get());
        float covered = in.getFloat();
        long known = mask(in, flags);
        long partly = mask(in, flags);
        long peaked = mask(in, flags);
        HistoryBucket.Builder bucket = new HistoryBucket.Builder(start, seconds, flags & ~WIDE_MASKS).covering(covered);
        for (long left = known; left != 0; left &= left - 1) {
            long bit = Long.lowestOneBit(left);
            float mean = in.getFloat();
            float knownSeconds = (partly & bit) == 0 ? covered : in.getFloat();
            float peak = (peaked & bit) == 0 ? mean : in.getFloat();
            Measure measure = byId[Long.numberOfTrailingZeros(bit)];
            if (measure != null) {
                bucket.with(measure, knownSeconds, mean, peak);
            }
        }
        return bucket.waits(WaitHistogram.read(in)).build();
    }

    private static long mask(ByteBuffer in, int flags) {
        return (flags & WIDE_MASKS) == 0 ? Short.toUnsignedLong(in.getShort()) : in.getLong();
    }
}

package weir.history;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import weir.model.WaitingGroup;

/**
 * How long the jobs in the backlog had waited, as job-seconds by class of wait. Histograms add up where percentiles do
 * not. The first class is the first second, and each later one ends 19% after it starts.
 */
public final class WaitHistogram {
    public static final WaitHistogram NONE = new WaitHistogram(new float[0]);
    private static final int PER_DOUBLING = 4;
    /** The last class starts at twelve days. */
    private static final int CLASSES = 2 + 20 * PER_DOUBLING;
    /** Shares are stored as 16-bit floats, scaled to use their whole range. */
    private static final float SCALE = 32_768;

    private final float[] classes;

    private WaitHistogram(float[] classes) {
        this.classes = classes;
    }

    /** A backlog as it was at {@code now}, in epoch seconds, standing for that many seconds. */
    public static WaitHistogram of(List<WaitingGroup> backlog, double now, double seconds) {
        float[] classes = new float[CLASSES];
        int used = 0;
        for (WaitingGroup jobs : backlog) {
            int index = classOf(now - jobs.since());
            classes[index] += (float) (jobs.count() * seconds);
            used = Math.max(used, index + 1);
        }
        return new WaitHistogram(Arrays.copyOf(classes, used));
    }

    private static int classOf(double wait) {
        return wait < 1 ? 0 : (int) Math.min(CLASSES - 1, 1 + PER_DOUBLING * Math.log(wait) / Math.log(2));
    }

    private static double startOf(int index) {
        return index == 0 ? 0 : Math.pow(2, (index - 1.0) / PER_DOUBLING);
    }

    public WaitHistogram plus(WaitHistogram other) {
        if (other.classes.length > classes.length) {
            return other.plus(this);
        }
        float[] sum = classes.clone();
        for (int index = 0; index < other.classes.length; index++) {
            sum[index] += other.classes[index];
        }
        return new WaitHistogram(sum);
    }

    /** The same waits, standing for a time that is longer or shorter by this factor. */
    WaitHistogram times(double factor) {
        float[] scaled = classes.clone();
        for (int index = 0; index < scaled.length; index++) {
            scaled[index] *= (float) factor;
        }
        return new WaitHistogram(scaled);
    }

    private double jobSeconds() {
        double total = 0;
        for (float part : classes) {
            total += part;
        }
        return total;
    }

    /** The wait that this share of the backlog, from 0 to 1, was within; zero if nothing waited. */
    public double percentile(double share) {
        double left = share * jobSeconds();
        for (int index = 0; index < classes.length; index++) {
            if (classes[index] > 0 && left <= classes[index]) {
                return startOf(index) + (startOf(index + 1) - startOf(index)) * left / classes[index];
            }
            left -= classes[index];
        }
        return startOf(classes.length);
    }

    /** The share of the backlog, from 0 to 1, that had waited longer than that. */
    public double shareLongerThan(double seconds) {
        double longer = 0;
        for (int index = 0; index < classes.length; index++) {
            double width = startOf(index + 1) - startOf(index);
            longer += classes[index] * Math.clamp((startOf(index + 1) - seconds) / width, 0, 1);
        }
        return longer == 0 ? 0 : longer / jobSeconds();
    }

    /** Goes last in a buffer, since its length is what remains. */
    void write(ByteBuffer out) {
        double total = jobSeconds();
        if (total > 0) {
            out.putFloat((float) total);
            for (float part : classes) {
                out.putShort(Float.floatToFloat16((float) (part / total * SCALE)));
            }
        }
    }

    static WaitHistogram read(ByteBuffer in) {
        if (!in.hasRemaining()) {
            return NONE;
        }
        float unit = in.getFloat() / SCALE;
        float[] classes = new float[in.remaining() / Short.BYTES];
        for (int index = 0; index < classes.length; index++) {
            classes[index] = Float.float16ToFloat(in.getShort()) * unit;
        }
        return new WaitHistogram(classes);
    }
}

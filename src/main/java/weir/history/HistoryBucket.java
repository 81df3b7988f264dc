package weir.history;

import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** The measures of one interval, such as a second or an hour. Immutable. A measure that is unknown reads as NaN, never as zero. */
@SuppressWarnings("EnumOrdinal") // Only in memory. What is stored goes by the measures' ids.
public final class HistoryBucket {
    private static final Measure[] MEASURES = Measure.values();
    private static final int INEXACT = 0x80;
    /** A few watched seconds at the edge of a gap are too few to show a peak rate. */
    private static final double MIN_PEAK_SECONDS = 5;

    private final long start;
    private final int seconds;
    private final float covered;
    private final int flags;
    /** For each measure: the seconds for which it is known, its mean and its peak. */
    private final float[] values;

    private final WaitHistogram waits;

    private HistoryBucket(long start, int seconds, float covered, int flags, float[] values, WaitHistogram waits) {
        this.start = start;
        this.seconds = seconds;
        this.covered = covered;
        this.flags = flags;
        this.values = values;
        this.waits = waits;
    }

    /** Begins a bucket that is covered whole. Only what was watched is exact. */
    public static Builder at(Instant start, int seconds, HistoryOrigin origin) {
        return new Builder(start.getEpochSecond(), seconds, origin.flag).inexactIf(origin != HistoryOrigin.WATCHED);
    }

    /** Rolls up buckets that do not overlap: totals and histograms add, and peaks are kept. */
    public static HistoryBucket merge(Instant start, int seconds, List<HistoryBucket> parts) {
        Builder merged = new Builder(start.getEpochSecond(), seconds, 0).covering(0);
        for (HistoryBucket part : parts) {
            merged.covered += part.covered;
            merged.flags |= part.flags;
            merged.waits = merged.waits.plus(part.waits);
        }
        for (Measure measure : MEASURES) {
            double known = 0;
            double total = 0;
            double peak = 0;
            for (HistoryBucket part : parts) {
                if (part.knows(measure)) {
                    known += part.known(measure);
                    total += part.total(measure);
                    peak = Math.max(peak, part.peak(measure));
                }
            }
            // One second's rate depends mostly on when the poll fell, so a peak rate is taken over ten.
            if (measure.isFlow() && seconds <= Resolution.TEN_SECONDS.seconds()) {
                peak = total / Math.max(known, Math.min(seconds, MIN_PEAK_SECONDS));
            }
            merged.with(measure, known, total / known, peak);
        }
        return merged.build();
    }

    public Instant start() {
        return Instant.ofEpochSecond(start);
    }

    public Instant end() {
        return Instant.ofEpochSecond(start + seconds);
    }

    long startSecond() {
        return start;
    }

    /** The origins' flags, and whether it is inexact. */
    int flags() {
        return flags;
    }

    public int seconds() {
        return seconds;
    }

    /** How many of its seconds were watched, reconstructed or simulated. */
    public double covered() {
        return covered;
    }

    public Set<HistoryOrigin> origins() {
        Set<HistoryOrigin> origins = EnumSet.allOf(HistoryOrigin.class);
        origins.removeIf(origin -> (flags & origin.flag) == 0);
        return origins;
    }

    /** Whether all of it was counted from rows as they changed. */
    public boolean exact() {
        return (flags & INEXACT) == 0;
    }

    public boolean knows(Measure measure) {
        return known(measure) > 0;
    }

    /** The seconds for which the measure is known. */
    public double known(Measure measure) {
        return values[3 * measure.ordinal()];
    }

    /** The mean over the known seconds, so that a bucket that is partly covered shows no dip. */
    public double mean(Measure measure) {
        return knows(measure) ? values[3 * measure.ordinal() + 1] : Double.NaN;
    }

    /** The highest level or age, or the rate of the busiest ten seconds. */
    public double peak(Measure measure) {
        return knows(measure) ? values[3 * measure.ordinal() + 2] : Double.NaN;
    }

    /** Jobs for a flow, and job-seconds for a level. */
    public double total(Measure measure) {
        return mean(measure) * known(measure);
    }

    public WaitHistogram waits() {
        return waits;
    }

    /** The wait that this share of the backlog, from 0 to 1, was within. */
    public double waitPercentile(double share) {
        return Math.min(waits.percentile(share), peak(Measure.OLDEST_WAIT));
    }

    /** Measures that are left out, or given as NaN, stay unknown. */
    public static final class Builder {
        private final long start;
        private final int seconds;
        private final float[] values = new float[3 * MEASURES.length];
        private double covered;
        private int flags;
        private WaitHistogram waits = WaitHistogram.NONE;

        Builder(long start, int seconds, int flags) {
            this.start = start;
            this.seconds = seconds;
            this.covered = seconds;
            this.flags = flags;
        }

        /** Only so many of its seconds are covered. It must come before the measures. */
        Builder covering(double part) {
            covered = part;
            return this;
        }

        public Builder with(Measure measure, double value) {
            return with(measure, value, value);
        }

        public Builder with(Measure measure, double mean, double peak) {
            return with(measure, covered, mean, peak);
        }

        Builder with(Measure measure, double knownSeconds, double mean, double peak) {
            if (knownSeconds > 0 && !Double.isNaN(mean)) {
                values[3 * measure.ordinal()] = (float) knownSeconds;
                values[3 * measure.ordinal() + 1] = (float) mean;
                values[3 * measure.ordinal() + 2] = (float) peak;
            }
            return this;
        }

        public Builder waits(WaitHistogram histogram) {
            waits = histogram;
            return this;
        }

        public Builder inexactIf(boolean inexact) {
            flags |= inexact ? INEXACT : 0;
            return this;
        }

        public HistoryBucket build() {
            return new HistoryBucket(start, seconds, (float) covered, flags, values.clone(), waits);
        }
    }
}

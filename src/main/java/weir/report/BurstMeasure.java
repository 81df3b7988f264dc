package weir.report;

import java.util.function.ToDoubleFunction;
import weir.capacity.Burst;
import weir.scale.Unit;

/** The figures by which bursts are listed. */
public enum BurstMeasure {
    SIZE("Jobs", Unit.COUNT, Burst::size),
    PEAK_RATE("Peak rate", Unit.RATE, Burst::peakRate),
    PEAK_BACKLOG("Peak backlog", Unit.COUNT, Burst::peakBacklog),
    WORST_WAIT("Worst wait", Unit.SECONDS, Burst::worstWait),
    TIME_TO_CLEAR("Time to clear", Unit.SECONDS, Burst::secondsToClear);

    private final String heading;
    private final Unit unit;

    @SuppressWarnings("ImmutableEnumChecker") // Method references hold no state.
    private final ToDoubleFunction<Burst> measure;

    BurstMeasure(String heading, Unit unit, ToDoubleFunction<Burst> measure) {
        this.heading = heading;
        this.unit = unit;
        this.measure = measure;
    }

    public String heading() {
        return heading;
    }

    Unit unit() {
        return unit;
    }

    public double of(Burst burst) {
        return measure.applyAsDouble(burst);
    }

    /** A burst that the record cuts off has only lower bounds. */
    public String text(Burst burst) {
        double value = of(burst);
        return (burst.isCutOff() && !Double.isNaN(value) ? "≥ " : "") + unit.format(value);
    }
}

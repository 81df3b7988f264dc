package weir.report;

import java.util.function.ToDoubleFunction;
import weir.capacity.Burst;
import weir.scale.ChartUnit;

/** The numeric columns of a list of bursts. */
public enum BurstMeasure {
    SIZE(
            "Jobs",
            ChartUnit.COUNT,
            Burst::size,
            "The jobs that arrived during the burst, or its peak backlog if that is more."),
    PEAK_RATE("Peak rate", ChartUnit.RATE, Burst::peakRate, "Arrivals a second, over its busiest ten seconds."),
    PEAK_BACKLOG("Peak backlog", ChartUnit.COUNT, Burst::peakBacklog, "The most jobs that waited at one time."),
    WORST_WAIT("Worst wait", ChartUnit.SECONDS, Burst::worstWait, "The longest that a job waited for a worker."),
    TIME_TO_CLEAR(
            "Time to clear",
            ChartUnit.SECONDS,
            Burst::secondsToClear,
            "From its start until the backlog was nearly gone.");

    private final String heading;
    private final ChartUnit unit;
    private final String definition;

    @SuppressWarnings("ImmutableEnumChecker") // Method references hold no state.
    private final ToDoubleFunction<Burst> measure;

    BurstMeasure(String heading, ChartUnit unit, ToDoubleFunction<Burst> measure, String definition) {
        this.definition = definition;
        this.heading = heading;
        this.unit = unit;
        this.measure = measure;
    }

    public String heading() {
        return heading;
    }

    public String definition() {
        return definition;
    }

    ChartUnit unit() {
        return unit;
    }

    public double of(Burst burst) {
        return measure.applyAsDouble(burst);
    }

    /** The value, marked as a lower bound if the record cuts the burst off. */
    public String text(Burst burst) {
        double value = of(burst);
        return (burst.isCutOff() && !Double.isNaN(value) ? "≥ " : "") + unit.format(value);
    }
}

package weir.scale;

/** Round steps from zero. */
public record ValueAxis(ChartUnit unit, double step, int steps) {
    /** Reaches the peak in at least two steps and at most that many. */
    public static ValueAxis reaching(double peak, ChartUnit unit, int mostSteps) {
        double step = unit.step(peak, mostSteps);
        return new ValueAxis(unit, step, Math.max(2, (int) Math.ceil(peak / step)));
    }

    public double end() {
        return step * steps;
    }
}

package weir.scale;

/** A numeric axis that starts at zero and has {@code steps} round steps. */
public record ValueAxis(ChartUnit unit, double step, int steps) {
    /** Reaches the peak in at least two steps and at most that many. */
    public static ValueAxis reaching(double peak, ChartUnit unit, int maxSteps) {
        double step = unit.step(peak, maxSteps);
        return new ValueAxis(unit, step, Math.max(2, (int) Math.ceil(peak / step)));
    }

    public double end() {
        return step * steps;
    }
}

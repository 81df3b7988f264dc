package weir.scale;

/** Round steps from zero. */
public record Axis(Unit unit, double step, int steps) {
    /** Reaches the peak in at least two steps and at most that many. */
    public static Axis reaching(double peak, Unit unit, int mostSteps) {
        double step = unit.step(peak, mostSteps);
        return new Axis(unit, step, Math.max(2, (int) Math.ceil(peak / step)));
    }

    public double end() {
        return step * steps;
    }
}

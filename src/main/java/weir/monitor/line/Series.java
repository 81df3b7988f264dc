package weir.monitor.line;

import java.util.List;
import java.util.function.ToDoubleFunction;
import weir.monitor.line.LineLog.Step;

/** An amount for each of some steps, oldest first, from which a rate is taken. */
record Series(List<Point> points) {
    private static final int MIN_POINTS = 6;
    /** A change of rate counts if it is this many standard errors, and also this share of the rate. */
    private static final double CHANGE_ERRORS = 4;

    private static final double CHANGE_SHARE = 0.1;

    record Point(Step step, double amount) {}

    static Series of(List<Step> steps, ToDoubleFunction<Step> amount) {
        return new Series(steps.stream()
                .map(step -> new Point(step, amount.applyAsDouble(step)))
                .toList());
    }

    List<Step> steps() {
        return points.stream().map(Point::step).toList();
    }

    double total() {
        return points.stream().mapToDouble(Point::amount).sum();
    }

    double seconds() {
        return points.stream().mapToDouble(point -> point.step().seconds()).sum();
    }

    /** A second; zero if there are no steps. */
    double rate() {
        return points.isEmpty() ? 0 : total() / seconds();
    }

    /** The part since the rate last changed by more than chance, as when workers were added. */
    Series sinceLastChange() {
        double total = total();
        double seconds = seconds();
        double variance = variance();
        double earlier = 0;
        double earlierSeconds = 0;
        double clearest = CHANGE_ERRORS;
        int cut = 0;
        for (int next = 1; next <= points.size() - MIN_POINTS; next++) {
            earlier += points.get(next - 1).amount();
            earlierSeconds += points.get(next - 1).step().seconds();
            double laterSeconds = seconds - earlierSeconds;
            double change = Math.abs((total - earlier) / laterSeconds - earlier / earlierSeconds);
            double errors = change / Math.sqrt(variance / earlierSeconds + variance / laterSeconds);
            if (errors > clearest && change > CHANGE_SHARE * total / seconds) {
                clearest = errors;
                cut = next;
            }
        }
        return cut == 0 ? this : new Series(points.subList(cut, points.size())).sinceLastChange();
    }

    /** Of one second's amount. It is taken from the differences between neighbours, which a change of rate hardly adds to. */
    private double variance() {
        double rate = rate();
        double squares = 0;
        for (int next = 1; next < points.size(); next++) {
            Point one = points.get(next - 1);
            Point other = points.get(next);
            double difference = other.amount()
                    - one.amount()
                    - rate * (other.step().seconds() - one.step().seconds());
            squares += difference * difference / 2;
        }
        return squares / seconds();
    }
}

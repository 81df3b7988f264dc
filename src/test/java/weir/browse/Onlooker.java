package weir.browse;

import java.util.ArrayList;
import java.util.List;

/** Records a read's progress, and lets a test act between its steps. */
final class Onlooker implements Progress {
    /** Nothing counts as cheap and steps are tiny, so that a small table is read as a huge one is. */
    static final Effort STEPPED = new Effort(0, 3, 64, 70);

    final List<Double> fractions = new ArrayList<>();
    final List<Scan> scans = new ArrayList<>();
    Runnable betweenSteps = () -> {};
    boolean cancelled;

    @Override
    public void at(double fraction) {
        fractions.add(fraction);
        betweenSteps.run();
    }

    @Override
    public void scanning(Scan scan) {
        scans.add(scan);
    }

    @Override
    public boolean cancelled() {
        return cancelled;
    }
}

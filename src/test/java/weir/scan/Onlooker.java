package weir.scan;

import java.util.ArrayList;
import java.util.List;

/** Records a read's progress, and lets a test act between its steps. */
public final class Onlooker implements Progress {
    /** Nothing counts as cheap and steps are tiny, so that a small table is read as a huge one is. */
    public static final StepSize STEPPED = new StepSize(0, 3, 64, 70);

    public final List<Double> fractions = new ArrayList<>();
    public final List<FullScan> scans = new ArrayList<>();
    public Runnable betweenSteps = () -> {};
    public boolean cancelled;

    @Override
    public void at(double fraction) {
        fractions.add(fraction);
        betweenSteps.run();
    }

    @Override
    public void scanning(FullScan scan) {
        scans.add(scan);
    }

    @Override
    public boolean cancelled() {
        return cancelled;
    }
}

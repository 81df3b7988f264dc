package weir.monitor.findings;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import weir.monitor.backfill.RecentPast;
import weir.monitor.backfill.Reconstruction.Step;

/** How long a queue at work usually goes between completions, which is what tells slow jobs from a stall. */
final class CompletionGaps {
    private static final double REMEMBERED_SECONDS = 900;
    private static final int MAX_PAUSES = 100;
    private static final double SHORT_SECONDS = 2;

    /** A time in which there was work and none finished, with the number of jobs that finished at its end. */
    private record Pause(double endedAt, double seconds, long jobs) {}

    private final List<Pause> pauses = new ArrayList<>();
    private long finished;
    private long runningAtFirst = -1;

    void sawRunning(long jobs) {
        runningAtFirst = runningAtFirst < 0 ? jobs : runningAtFirst;
    }

    void sawFinish(long jobs, double at, double pauseSeconds) {
        finished += jobs;
        pauses.add(new Pause(at, pauseSeconds, jobs));
        if (pauses.size() > 2 * MAX_PAUSES) {
            // Thousands of places may each have a list, and of the older pauses only the long ones matter.
            pauses.subList(0, pauses.size() - MAX_PAUSES / 2).removeIf(pause -> pause.seconds() < SHORT_SECONDS);
            pauses.subList(0, Math.max(0, pauses.size() - MAX_PAUSES)).clear();
        }
    }

    /** Learns from the steps before polling began, oldest first. */
    void addPast(List<Step> steps) {
        List<Pause> past = new ArrayList<>();
        int quietSteps = 0;
        for (Step step : steps) {
            if (step.completed() > 0) {
                // Completions in neighbouring steps may have had no pause between them.
                double seconds = quietSteps == 0 ? 0 : (quietSteps + 1.0) * RecentPast.STEP_SECONDS;
                past.add(new Pause(step.end(), seconds, (long) step.completed()));
                finished += (long) step.completed();
            }
            quietSteps = step.completed() > 0 || step.queued() + step.running() == 0 ? 0 : quietSteps + 1;
        }
        pauses.addAll(0, past);
    }

    /** Until more jobs have finished than were running at first, none may have been seen from start to finish. */
    boolean isKnown() {
        return finished > Math.max(0, runningAtFirst);
    }

    /**
     * The second longest recent pause, so that one outlier is ignored, or else the longest among the last few jobs:
     * workers that start slow jobs together finish them together, and then pause again.
     */
    double usualPause(long running) {
        double usual = pauses.stream()
                .filter(pause -> pause.endedAt() >= pauses.getLast().endedAt() - REMEMBERED_SECONDS)
                .map(Pause::seconds)
                .sorted(Comparator.reverseOrder())
                .skip(1)
                .findFirst()
                .orElse(0.0);
        return lastFew(running).stream().mapToDouble(Pause::seconds).reduce(usual, Math::max);
    }

    /** Jobs a second over the last few jobs, however long they took. NaN before any has finished. */
    double completions(long running) {
        List<Pause> last = lastFew(running);
        return last.stream().mapToDouble(Pause::jobs).sum()
                / last.stream().mapToDouble(Pause::seconds).sum();
    }

    /** The pauses in which each worker finished about two jobs. */
    private List<Pause> lastFew(long running) {
        int from = pauses.size();
        for (long jobs = 0; from > 0 && jobs < 2 * running; ) {
            jobs += pauses.get(--from).jobs();
        }
        return pauses.subList(from, pauses.size());
    }
}

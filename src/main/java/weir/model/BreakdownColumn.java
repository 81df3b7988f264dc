package weir.model;

import java.util.Comparator;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The columns of the Breakdown screen and of {@code weir top}, with their words and their order. */
public enum BreakdownColumn {
    NAME("Name", "A place is listed while it has jobs that wait, run or back off, and for a minute after one moved."),
    FINDING("Finding", "The worst finding that names this place."),
    WAITING("Waiting", "Jobs that a worker could claim now, stuck ones included."),
    OLDEST("Oldest", "How long the oldest of them has been claimable."),
    RUNNING("Running", "Jobs that a worker has claimed."),
    HELD_FOR("Held for", "How long it has held the oldest of them."),
    LAST_SEEN("Last seen", "When it last took, ended or wrote a job: before now, or before the end of a range."),
    BACKING_OFF("Backing off", "Jobs whose last attempt failed, and that will be tried again."),
    IN("In", "New jobs a second."),
    OUT("Out", "Jobs a second that a worker ended, well or for good."),
    FAILING("Failing", "The share of attempts that failed, for good or not."),
    RUN_TIME(
            "Run p50 / p95",
            "Half of the attempts took no longer than the first time, and 95% no longer than the second.");

    private static final String UNKNOWN = "–";

    private final String title;
    private final String definition;

    BreakdownColumn(String title, String definition) {
        this.title = title;
        this.definition = definition;
    }

    /** A job that waits for its turn or its time is no worker's, and only a worker holds jobs. */
    public boolean isShown(Dimension by, boolean live) {
        return switch (this) {
            case HELD_FOR -> by == Dimension.WORKER && live;
            case LAST_SEEN -> by == Dimension.WORKER;
            case OLDEST, BACKING_OFF, IN -> by != Dimension.WORKER;
            default -> true;
        };
    }

    public String title(Dimension by) {
        return this == WAITING && by == Dimension.WORKER ? "Stuck" : title;
    }

    public String title() {
        return title;
    }

    public String definition() {
        return definition;
    }

    public String text(BreakdownRow row) {
        boolean part = row.basis() == BreakdownRow.Basis.PART_OF_A_RANGE;
        String about = row.ratesExact() && !part ? "" : "≈";
        Function<Count, String> jobs = count -> part ? "≥" + Format.count(count.value()) : Format.count(count);
        return switch (this) {
            case NAME -> row.label();
            case FINDING -> row.finding() == null ? "" : row.finding().what().label();
            case WAITING -> jobs.apply(row.backlog());
            case OLDEST ->
                known(row.oldestWait(), wait -> (row.waitIsLowerBound() || part ? "≥" : "") + Format.duration(wait));
            case RUNNING -> known(row.running(), jobs);
            case HELD_FOR -> known(row.heldFor(), Format::duration);
            case LAST_SEEN -> known(row.silence(), silence -> silence < 2 ? "now" : Format.duration(silence) + " ago");
            case BACKING_OFF -> known(row.backingOff(), jobs);
            case IN -> known(row.arrivals(), rate -> (part ? "≥" : about) + Format.rate(rate));
            case OUT -> known(row.completions(), rate -> (part ? "≥" : about) + Format.rate(rate));
            case FAILING -> known(row.failedShare(), share -> about + Format.share(share));
            case RUN_TIME ->
                known(
                        row.runTimes(),
                        runs -> (row.basis() == BreakdownRow.Basis.LIVE ? "" : "≈") + Format.runTime(runs.p50()) + " / "
                                + Format.runTime(runs.p95()));
        };
    }

    private static <T> String known(@Nullable T value, Function<T, String> words) {
        return value == null ? UNKNOWN : words.apply(value);
    }

    /** Ascending, where the unknown is below zero. Findings go from the worst. */
    public Comparator<BreakdownRow> order() {
        return switch (this) {
            case NAME -> Comparator.comparing(BreakdownRow::label, String.CASE_INSENSITIVE_ORDER);
            case FINDING -> BreakdownRow.WORST_FIRST;
            case WAITING -> rising(row -> (double) row.backlog().value());
            case OLDEST -> rising(BreakdownRow::oldestWait);
            case RUNNING ->
                rising(row ->
                        row.running() == null ? null : (double) row.running().value());
            case BACKING_OFF ->
                rising(row -> row.backingOff() == null
                        ? null
                        : (double) row.backingOff().value());
            case HELD_FOR -> rising(BreakdownRow::heldFor);
            case LAST_SEEN -> rising(BreakdownRow::silence);
            case IN -> rising(BreakdownRow::arrivals);
            case OUT -> rising(BreakdownRow::completions);
            case FAILING -> rising(BreakdownRow::failedShare);
            case RUN_TIME ->
                rising(row -> row.runTimes() == null ? null : row.runTimes().p50());
        };
    }

    private static Comparator<BreakdownRow> rising(Function<BreakdownRow, @Nullable Double> value) {
        return Comparator.comparingDouble(row -> Objects.requireNonNullElse(value.apply(row), -1.0));
    }
}

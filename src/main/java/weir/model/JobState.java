package weir.model;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Weir's states, declared in the order in which they are shown everywhere. */
public enum JobState implements Worded {
    SCHEDULED,
    QUEUED,
    RUNNING,
    PARTIAL,
    DONE,
    FAILED,
    CANCELLED,
    /** Any value that the mapping does not know, so that no row goes uncounted. */
    OTHER;

    public static final List<JobState> UNFINISHED = List.of(SCHEDULED, QUEUED, RUNNING, PARTIAL);
    public static final List<JobState> FINISHED = List.of(DONE, FAILED, CANCELLED);

    /** Reads a state as a person types it. */
    public static JobState parse(String text) {
        String word = text.strip().toLowerCase(Locale.ROOT).replace("canceled", "cancelled");
        return Arrays.stream(values())
                .filter(state -> state.word().equals(word))
                .findFirst()
                .orElseThrow(() -> new UsageException("\"" + text + "\" is not a state. Use one of: "
                        + String.join(
                                ", ",
                                Arrays.stream(values()).map(JobState::word).toList()) + "."));
    }

    public boolean isUnfinished() {
        return UNFINISHED.contains(this);
    }

    /** Reaching such a state is a completion. {@link #OTHER} is neither finished nor unfinished. */
    public boolean isFinished() {
        return FINISHED.contains(this);
    }

    public String title() {
        return Format.capital(word());
    }
}

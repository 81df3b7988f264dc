package weir.health;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What one check came to. It may both find something and be unable to see the rest.
 *
 * @param seen what was looked at and found in order; it is shown only if the check passed
 * @param unseen what the check could not see, and why
 */
public record Outcome(
        List<Finding> findings, String seen, @Nullable String unseen) {

    /** A check passes only if it saw everything. */
    public enum Status {
        FOUND,
        CANNOT_SEE,
        PASSED;

        public String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    static Outcome of(List<Finding> findings, String seen) {
        return new Outcome(findings, seen, null);
    }

    static Outcome cannotSee(String why) {
        return new Outcome(List.of(), "", why);
    }

    Outcome butCannotSee(@Nullable String why) {
        return why == null ? this : new Outcome(findings, seen, why);
    }

    public Status status() {
        return !findings.isEmpty() ? Status.FOUND : unseen != null ? Status.CANNOT_SEE : Status.PASSED;
    }

    /** One line that goes with the status. */
    public String summary() {
        if (findings.isEmpty()) {
            return unseen == null ? seen : unseen;
        }
        return findings.stream().map(finding -> finding.title() + ".").collect(Collectors.joining(" "));
    }
}

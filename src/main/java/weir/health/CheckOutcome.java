package weir.health;

import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.model.Worded;

/**
 * The result of one check. It may both find something and be unable to see the rest.
 *
 * @param seen what was looked at and found in order; it is shown only if the check passed
 * @param unseen what the check could not see, and why
 */
public record CheckOutcome(
        List<HealthFinding> findings, String seen, @Nullable String unseen) {

    /** A check passes only if it saw everything. */
    public enum Status implements Worded {
        FOUND,
        CANNOT_SEE,
        PASSED
    }

    static CheckOutcome of(List<HealthFinding> findings, String seen) {
        return new CheckOutcome(findings, seen, null);
    }

    static CheckOutcome cannotSee(String why) {
        return new CheckOutcome(List.of(), "", why);
    }

    CheckOutcome butCannotSee(@Nullable String why) {
        return why == null ? this : new CheckOutcome(findings, seen, why);
    }

    public Status status() {
        if (!findings.isEmpty()) {
            return Status.FOUND;
        }
        return unseen == null ? Status.PASSED : Status.CANNOT_SEE;
    }

    /** One line that goes with the status. */
    public String summary() {
        if (findings.isEmpty()) {
            return unseen == null ? seen : unseen;
        }
        return findings.stream().map(finding -> finding.title() + ".").collect(Collectors.joining(" "));
    }
}

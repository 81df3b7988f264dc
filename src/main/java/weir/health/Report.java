package weir.health;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weir.queue.Format;

/**
 * One examination of a queue.
 *
 * @param queue its jobs table; null if a lock kept Weir from finding it
 * @param server which server was examined
 * @param at by the database's clock
 */
public record Report(@Nullable String queue, String server, Instant at, Map<Check, Outcome> outcomes) {

    /** The most urgent first. */
    public List<Finding> findings() {
        return outcomes.values().stream()
                .flatMap(outcome -> outcome.findings().stream())
                .sorted(Comparator.comparing(Finding::severity))
                .toList();
    }

    public Check checkOf(Finding finding) {
        return outcomes.entrySet().stream()
                .filter(entry -> entry.getValue().findings().contains(finding))
                .findFirst()
                .orElseThrow()
                .getKey();
    }

    /** The checks that could not see everything, each with the reason. */
    public Map<Check, String> unseen() {
        Map<Check, String> unseen = new EnumMap<>(Check.class);
        outcomes.forEach((check, outcome) -> {
            if (outcome.unseen() != null) {
                unseen.put(check, outcome.unseen());
            }
        });
        return unseen;
    }

    /** The checks that passed, each with what it saw. */
    public Map<Check, String> passed() {
        Map<Check, String> passed = new EnumMap<>(Check.class);
        outcomes.forEach((check, outcome) -> {
            if (outcome.status() == Outcome.Status.PASSED) {
                passed.put(check, outcome.seen());
            }
        });
        return passed;
    }

    /** Such as "1 critical finding, 2 warnings. 1 check cannot see, 8 passed." */
    public String summary() {
        if (passed().size() == outcomes.size()) {
            return "All " + outcomes.size() + " checks passed.";
        }
        List<String> found = new ArrayList<>();
        for (Severity severity : Severity.values()) {
            long count = findings().stream()
                    .filter(finding -> finding.severity() == severity)
                    .count();
            if (count > 0) {
                found.add(Format.counted(count, severity == Severity.CRITICAL ? "critical finding" : severity.word()));
            }
        }
        return (found.isEmpty() ? "No findings in what Weir can see" : String.join(", ", found)) + ". "
                + Format.counted(passed().size(), "check") + " passed"
                + (unseen().isEmpty() ? "." : "; " + unseen().size() + " cannot see everything.");
    }
}

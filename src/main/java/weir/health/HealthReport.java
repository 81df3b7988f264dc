package weir.health;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weir.model.Format;

/**
 * One examination of a queue.
 *
 * @param queue its jobs table; null if a lock kept Weir from finding it
 * @param server which server was examined
 * @param at by the database's clock
 */
public record HealthReport(@Nullable String queue, String server, Instant at, Map<HealthCheck, CheckOutcome> outcomes) {

    /** The most urgent first. */
    public List<HealthFinding> findings() {
        return outcomes.values().stream()
                .flatMap(outcome -> outcome.findings().stream())
                .sorted(Comparator.comparing(HealthFinding::severity))
                .toList();
    }

    public HealthCheck checkOf(HealthFinding finding) {
        return outcomes.entrySet().stream()
                .filter(entry -> entry.getValue().findings().contains(finding))
                .findFirst()
                .orElseThrow()
                .getKey();
    }

    /** The checks that could not see everything, each with the reason. */
    public Map<HealthCheck, String> unseen() {
        Map<HealthCheck, String> unseen = new EnumMap<>(HealthCheck.class);
        outcomes.forEach((check, outcome) -> {
            if (outcome.unseen() != null) {
                unseen.put(check, outcome.unseen());
            }
        });
        return unseen;
    }

    /** The checks that passed, each with what it saw. */
    public Map<HealthCheck, String> passed() {
        Map<HealthCheck, String> passed = new EnumMap<>(HealthCheck.class);
        outcomes.forEach((check, outcome) -> {
            if (outcome.status() == CheckOutcome.Status.PASSED) {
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

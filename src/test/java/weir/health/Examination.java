package weir.health;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import weir.db.libpq.Source;
import weir.db.saved.Profile;
import weir.testing.TestDatabase;

/** The doctor as tests use it: with limits that small tables and short waits reach. */
public final class Examination {
    public static final HealthThresholds SMALL =
            new HealthThresholds(100, 100, 0, 60, 10_000, HealthThresholds.USUAL.idAge());

    private Examination() {}

    public static HealthReport of(Source source) {
        return of(source, SMALL);
    }

    public static HealthReport of(Source source, HealthThresholds limits) {
        return new Doctor(limits).examine(Profile.of(source));
    }

    public static CheckOutcome outcome(Source source, HealthCheck check) {
        return of(source).outcomes().get(check);
    }

    public static HealthFinding only(CheckOutcome outcome) {
        assertThat(outcome.findings()).as(outcome.summary()).hasSize(1);
        return outcome.findings().getFirst();
    }

    public static Object fact(HealthFinding finding, String label) {
        return finding.evidence().stream()
                .filter(fact -> fact.label().equals(label))
                .findFirst()
                .orElseThrow()
                .value();
    }

    /** Runs the findings' SQL as the owner would. */
    public static void mend(TestDatabase database, List<HealthFinding> findings) {
        assertThat(findings).isNotEmpty();
        findings.forEach(finding -> finding.mend().statements().forEach(database::execute));
    }

    /** Shows that the check finds something, and that its SQL makes it pass. */
    public static List<HealthFinding> mend(TestDatabase database, Source source, HealthCheck check) {
        List<HealthFinding> findings = outcome(source, check).findings();
        mend(database, findings);
        CheckOutcome after = outcome(source, check);
        assertThat(after.status()).as(after.summary()).isEqualTo(CheckOutcome.Status.PASSED);
        return findings;
    }
}

package weir.health;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import weir.connect.Profile;
import weir.connect.Source;
import weir.testing.TestDatabase;

/** The doctor as tests use it: with limits that small tables and short waits reach. */
public final class Examination {
    public static final Limits SMALL = new Limits(100, 100, 0, 60, 10_000, Limits.USUAL.idAge());

    private Examination() {}

    public static Report of(Source source) {
        return of(source, SMALL);
    }

    public static Report of(Source source, Limits limits) {
        return new Doctor(limits).examine(Profile.of(source));
    }

    public static Outcome outcome(Source source, Check check) {
        return of(source).outcomes().get(check);
    }

    public static Finding only(Outcome outcome) {
        assertThat(outcome.findings()).as(outcome.summary()).hasSize(1);
        return outcome.findings().getFirst();
    }

    public static Object fact(Finding finding, String label) {
        return finding.evidence().stream()
                .filter(fact -> fact.label().equals(label))
                .findFirst()
                .orElseThrow()
                .value();
    }

    /** Runs the findings' SQL as the owner would. */
    public static void mend(TestDatabase database, List<Finding> findings) {
        assertThat(findings).isNotEmpty();
        findings.forEach(finding -> finding.mend().statements().forEach(database::execute));
    }

    /** Shows that the check finds something, and that its SQL makes it pass. */
    public static List<Finding> mend(TestDatabase database, Source source, Check check) {
        List<Finding> findings = outcome(source, check).findings();
        mend(database, findings);
        Outcome after = outcome(source, check);
        assertThat(after.status()).as(after.summary()).isEqualTo(Outcome.Status.PASSED);
        return findings;
    }
}

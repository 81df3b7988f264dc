package weir.ui;

import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;
import weir.model.Severity;
import weir.model.Snapshot;

/** Decides which snapshots are news to someone who is not looking: new or worse trouble, and the end of it. */
final class VerdictChanges {
    private static final Duration QUIET_TIME = Duration.ofMinutes(1);
    /** One poll that fails is no outage. */
    private static final Duration OUTAGE = Duration.ofSeconds(15);

    private final Set<String> known = new HashSet<>();
    private Instant answeredAt = Instant.MAX;
    private Instant quietUntil = Instant.MIN;
    private boolean endIsAwaited;

    /** News that comes within a minute of the last waits until then, if it still holds. */
    boolean isNews(Snapshot snapshot, boolean seen) {
        if (!snapshot.stale() || answeredAt.isAfter(snapshot.at())) {
            answeredAt = snapshot.at();
        }
        boolean outage = !snapshot.at().isBefore(answeredAt.plus(OUTAGE));
        if (snapshot.stale() && !outage) {
            return false;
        }
        Set<String> troubles = outage
                ? Set.of("outage")
                : snapshot.findings().stream()
                        .filter(finding -> finding.severity().compareTo(Severity.WARNING) >= 0)
                        .map(finding -> finding.key() + " " + finding.severity())
                        .collect(Collectors.toSet());
        boolean ended = endIsAwaited && !outage && snapshot.severity() == Severity.OK;
        boolean news = !seen
                && (ended || !known.containsAll(troubles))
                && snapshot.at().isAfter(quietUntil);
        known.retainAll(troubles);
        if (seen || news) {
            known.addAll(troubles);
            endIsAwaited = !troubles.isEmpty() && (news || endIsAwaited);
        }
        if (news) {
            quietUntil = snapshot.at().plus(QUIET_TIME);
        }
        return news;
    }
}

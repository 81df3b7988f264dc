package weir.history;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import weir.model.Finding;

/**
 * One stretch for which a finding held.
 *
 * @param finding as it last read at its worst severity. Its {@code since} is when the stretch began
 * @param until when it was last seen to hold, which may only be when watching stopped
 */
public record RecordedFinding(Finding finding, Instant until) {
    /** One that comes back within this time is taken to have gone on, which also bridges a takeover. */
    static final int BRIDGED_SECONDS = 15;

    private static final Comparator<RecordedFinding> WORSE_THEN_LATER = Comparator.comparing(
                    (RecordedFinding each) -> each.finding.severity())
            .thenComparing(RecordedFinding::until);

    static RecordedFinding seen(Finding finding, Instant at) {
        Instant second = at.truncatedTo(ChronoUnit.SECONDS);
        Instant since = finding.since().truncatedTo(ChronoUnit.SECONDS);
        return new RecordedFinding(finding, second).spanning(since.isAfter(second) ? second : since, second);
    }

    public Instant since() {
        return finding.since();
    }

    RecordedFinding spanning(Instant from, Instant to) {
        Finding was = finding;
        return new RecordedFinding(
                new Finding(was.what(), was.severity(), was.place(), from, was.evidence(), was.hit(), was.advice()),
                to);
    }

    /** Joins the stretches of one finding and place that touch, whoever recorded them. The earliest comes first. */
    static List<RecordedFinding> joined(Collection<RecordedFinding> stretches) {
        Map<String, RecordedFinding> open = new TreeMap<>();
        List<RecordedFinding> all = new ArrayList<>();
        for (RecordedFinding next : stretches.stream()
                .sorted(Comparator.comparing(RecordedFinding::since))
                .toList()) {
            RecordedFinding last = open.put(next.finding.key(), next);
            if (last != null && next.since().isAfter(last.until.plusSeconds(BRIDGED_SECONDS))) {
                all.add(last);
            } else if (last != null) {
                RecordedFinding worst = WORSE_THEN_LATER.compare(last, next) > 0 ? last : next;
                open.put(
                        next.finding.key(),
                        worst.spanning(last.since(), last.until.isAfter(next.until) ? last.until : next.until));
            }
        }
        all.addAll(open.values());
        all.sort(Comparator.comparing(RecordedFinding::since));
        return all;
    }
}

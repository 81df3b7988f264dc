package weir.cli;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import weir.model.Backlog;
import weir.model.Count;
import weir.model.Dimension;
import weir.model.Doubt;
import weir.model.Finding;
import weir.model.Flow;
import weir.model.JobState;
import weir.model.Place;
import weir.model.Rates;
import weir.model.Reading;
import weir.model.Snapshot;
import weir.model.TenantBacklogs;
import weir.model.WaitTimes;

/** A snapshot as {@code --json} prints it. Scripts rely on these names: every one is always present, and null if unknown. */
record SnapshotJson(
        String at,
        boolean stale,
        String verdict,
        String severity,
        String sentence,
        List<FindingJson> findings,
        @Nullable String problem,
        Map<String, CountJson> states,
        Map<String, Long> otherValues,
        @Nullable Long backlog,
        @Nullable Long backingOff,
        @Nullable Long expiredLeases,
        @Nullable Double oldestWaitS,
        @Nullable Double waitP50S,
        @Nullable Double waitP95S,
        @Nullable Double waitP99S,
        @Nullable Boolean waitsAreLowerBounds,
        @Nullable Double oldestAgeS,
        @Nullable Double handoffAgeS,
        @Nullable Long unpublished,
        @Nullable Map<Integer, Long> attempts,
        @Nullable Map<Integer, Map<String, Long>> attemptsByState,
        @Nullable Double arrivalsPerS,
        @Nullable Double completionsPerS,
        @Nullable Double failedAttemptsPerS,
        @Nullable Double returnedPerS,
        @Nullable Double removedPerS,
        @Nullable Double runP50S,
        @Nullable Double runP95S,
        @Nullable Boolean ratesExact,
        @Nullable Long arrived,
        @Nullable Long completed,
        @Nullable Boolean totalsExact,
        @Nullable Double drainS,
        @Nullable List<TenantJson> tenants,
        @Nullable Double progress,
        @Nullable Boolean standby,
        @Nullable Double standbyLagS,
        @Nullable Double costMsPerS,
        List<String> notes,
        List<DoubtJson> doubts) {
    record DoubtJson(
            @Nullable String column, @Nullable String value, String question, List<String> touches, String answerWith) {
        static DoubtJson of(Doubt doubt) {
            return new DoubtJson(
                    doubt.column(),
                    doubt.value(),
                    doubt.sentence(),
                    doubt.touches().stream().sorted().map(JobState::word).toList(),
                    doubt.options());
        }
    }

    record CountJson(
            @Nullable Long count, boolean exact, @Nullable String asOf) {}

    record FindingJson(
            String what,
            String severity,
            @Nullable String queue,
            @Nullable String kind,
            @Nullable String tenant,
            @Nullable String worker,
            String since,
            String sentence,
            String advice) {
        static FindingJson of(Finding finding) {
            Map<Dimension, String> place = finding.place();
            return new FindingJson(
                    finding.what().words(),
                    finding.severity().word(),
                    place.get(Dimension.QUEUE),
                    place.get(Dimension.KIND),
                    place.get(Dimension.TENANT),
                    place.get(Dimension.WORKER),
                    time(finding.since()),
                    finding.sentence(),
                    finding.advice());
        }
    }

    record TenantJson(@Nullable String tenant, long backlog) {}

    static SnapshotJson of(Snapshot snapshot, String sentence) {
        Optional<Reading> reading = Optional.ofNullable(snapshot.reading());
        Optional<Backlog> backlog = reading.map(Reading::backlog);
        Optional<WaitTimes> waits = backlog.map(Backlog::waits);
        Optional<Flow> flow = reading.map(Reading::flow);
        // A count can stand with its age, but an old rate says nothing of now.
        Optional<Rates> rates = flow.filter(_ -> !snapshot.stale()).map(Flow::rates);
        // The table's past gives arrivals and completions, but these only watching does.
        Optional<Place> whole = reading.filter(_ -> !snapshot.stale())
                .map(read -> read.breakdown().whole());
        Optional<Rates> watched = whole.map(Place::rates);
        Optional<Place.RunTimes> runs = whole.map(Place::runTimes);
        Optional<Map<Integer, Map<JobState, Long>>> attempts =
                reading.filter(SnapshotJson::knowsAttempts).map(Reading::attempts);
        return new SnapshotJson(
                time(snapshot.at()),
                snapshot.stale(),
                snapshot.verdict().words(),
                snapshot.severity().word(),
                sentence,
                snapshot.findings().stream().map(FindingJson::of).toList(),
                snapshot.problem(),
                reading.map(SnapshotJson::counts).orElse(Map.of()),
                reading.map(Reading::otherValues).orElse(Map.of()),
                backlog.map(known -> known.size().value()).orElse(null),
                reading.map(Reading::backingOff).orElse(null),
                backlog.map(Backlog::expiredLeases).orElse(null),
                rounded(waits.map(WaitTimes::oldest)),
                rounded(waits.map(WaitTimes::p50)),
                rounded(waits.map(WaitTimes::p95)),
                rounded(waits.map(WaitTimes::p99)),
                backlog.map(Backlog::waitsAreLowerBounds).orElse(null),
                rounded(backlog.map(Backlog::oldestAge)),
                rounded(reading.map(Reading::handoffAge)),
                reading.map(Reading::unpublished)
                        .map(outbox -> outbox.size().value())
                        .orElse(null),
                attempts.map(all -> byAttempt(all, SnapshotText::sum)).orElse(null),
                attempts.map(all -> byAttempt(all, SnapshotJson::byWord)).orElse(null),
                rounded(rates.map(Rates::arrivals)),
                rounded(rates.map(Rates::completions)),
                rounded(watched.map(Rates::failedAttempts)),
                rounded(watched.map(Rates::returns)),
                rounded(watched.map(Rates::removals)),
                rounded(runs.map(Place.RunTimes::p50)),
                rounded(runs.map(Place.RunTimes::p95)),
                rates.map(Rates::exact).orElse(null),
                flow.map(Flow::arrived).orElse(null),
                flow.map(Flow::completed).orElse(null),
                flow.map(Flow::totalsExact).orElse(null),
                rounded(Optional.ofNullable(snapshot.drainSeconds())),
                reading.map(Reading::tenants).map(SnapshotJson::largest).orElse(null),
                rounded(reading.map(Reading::progress)),
                reading.map(read -> read.server().standby()).orElse(null),
                rounded(reading.map(read -> read.server().lagSeconds())),
                rounded(Optional.of(snapshot.costMillisPerSecond())),
                reading.map(Reading::notes).orElse(List.of()),
                reading.map(Reading::doubts).orElse(List.of()).stream()
                        .map(DoubtJson::of)
                        .toList());
    }

    /** Not during the first count, nor where the table has jobs and keeps no attempts. */
    private static boolean knowsAttempts(Reading reading) {
        return reading.progress() == 1
                && (!reading.attempts().isEmpty()
                        || reading.counts().values().stream().allMatch(count -> count.value() == 0));
    }

    private static Map<String, CountJson> counts(Reading reading) {
        Map<String, CountJson> counts = new LinkedHashMap<>();
        for (JobState state : reading.states()) {
            Count count = reading.counts().get(state);
            counts.put(
                    state.word(),
                    count == null
                            ? new CountJson(null, false, null)
                            : new CountJson(
                                    count.value(), count.exact() && !reading.isInDoubt(state), time(count.asOf())));
        }
        return counts;
    }

    private static <T> Map<Integer, T> byAttempt(
            Map<Integer, Map<JobState, Long>> attempts, Function<Map<JobState, Long>, T> summary) {
        Map<Integer, T> summaries = new LinkedHashMap<>();
        attempts.forEach((attempt, byState) -> summaries.put(attempt, summary.apply(byState)));
        return summaries;
    }

    private static Map<String, Long> byWord(Map<JobState, Long> byState) {
        Map<String, Long> counts = new LinkedHashMap<>();
        byState.forEach((state, count) -> counts.put(state.word(), count));
        return counts;
    }

    private static List<TenantJson> largest(TenantBacklogs tenants) {
        return tenants.top().stream()
                .map(share -> new TenantJson(share.tenant(), share.backlog()))
                .toList();
    }

    private static String time(Instant time) {
        return time.truncatedTo(ChronoUnit.MILLIS).toString();
    }

    private static @Nullable Double rounded(Optional<Double> value) {
        return value.map(number -> Math.round(number * 1000) / 1000.0).orElse(null);
    }
}

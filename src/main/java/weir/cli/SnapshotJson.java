package weir.cli;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;
import weir.model.Backlog;
import weir.model.Count;
import weir.model.Flow;
import weir.model.JobState;
import weir.model.OutboxBacklog;
import weir.model.Rates;
import weir.model.Reading;
import weir.model.Snapshot;
import weir.model.WaitTimes;

/** A snapshot as one line of JSON. Scripts rely on these names: every one is always present, and null if unknown. */
final class SnapshotJson {
    private SnapshotJson() {}

    static String of(Snapshot snapshot, String sentence) {
        Optional<Reading> reading = Optional.ofNullable(snapshot.reading());
        Optional<Backlog> backlog = reading.map(Reading::backlog);
        Optional<WaitTimes> waits = backlog.map(Backlog::waits);
        Optional<Flow> flow = reading.map(Reading::flow);
        // A count can stand with its age, but an old rate says nothing of now.
        Optional<Rates> rates = flow.filter(_ -> !snapshot.stale()).map(Flow::rates);

        ObjectNode json = JsonNodeFactory.instance.objectNode();
        json.put("at", time(snapshot.at()));
        json.put("stale", snapshot.stale());
        json.put("verdict", snapshot.verdict().words());
        json.put("sentence", sentence);
        json.put("problem", snapshot.problem());
        ObjectNode states = json.putObject("states");
        reading.ifPresent(read -> read.states()
                .forEach(state ->
                        putCount(states.putObject(state.word()), read.counts().get(state))));
        ObjectNode others = json.putObject("other_values");
        reading.ifPresent(read -> read.otherValues().forEach(others::put));
        json.put("backlog", backlog.map(known -> known.size().value()).orElse(null));
        json.put("expired_leases", backlog.map(Backlog::expiredLeases).orElse(null));
        json.put("oldest_wait_s", rounded(waits.map(WaitTimes::oldest)));
        json.put("wait_p50_s", rounded(waits.map(WaitTimes::p50)));
        json.put("wait_p95_s", rounded(waits.map(WaitTimes::p95)));
        json.put("wait_p99_s", rounded(waits.map(WaitTimes::p99)));
        json.put(
                "waits_are_lower_bounds",
                backlog.map(Backlog::waitsAreLowerBounds).orElse(null));
        json.put("oldest_age_s", rounded(backlog.map(Backlog::oldestAge)));
        json.put("handoff_age_s", rounded(reading.map(Reading::handoffAge)));
        json.put(
                "unpublished",
                reading.map(Reading::unpublished)
                        .map(OutboxBacklog::size)
                        .map(Count::value)
                        .orElse(null));
        putAttempts(
                json,
                reading.filter(read -> read.progress() == 1 && (!read.attempts().isEmpty() || isEmpty(read)))
                        .orElse(null));
        json.put("arrivals_per_s", rounded(rates.map(Rates::arrivals)));
        json.put("completions_per_s", rounded(rates.map(Rates::completions)));
        json.put("rates_exact", rates.map(Rates::exact).orElse(null));
        json.put("arrived", flow.map(Flow::arrived).orElse(null));
        json.put("completed", flow.map(Flow::completed).orElse(null));
        json.put("totals_exact", flow.map(Flow::totalsExact).orElse(null));
        json.put("drain_s", rounded(Optional.ofNullable(snapshot.drainSeconds())));
        json.putNull("tenants");
        reading.map(Reading::tenants).ifPresent(tenants -> {
            ArrayNode top = json.putArray("tenants");
            tenants.top()
                    .forEach(share ->
                            top.addObject().put("tenant", share.tenant()).put("backlog", share.backlog()));
        });
        json.put("progress", rounded(reading.map(Reading::progress)));
        json.put("standby", reading.map(read -> read.server().standby()).orElse(null));
        json.put("standby_lag_s", rounded(reading.map(read -> read.server().lagSeconds())));
        json.put("cost_ms_per_s", rounded(Optional.of(snapshot.costMillisPerSecond())));
        ArrayNode notes = json.putArray("notes");
        reading.ifPresent(read -> read.notes().forEach(notes::add));
        return json.toString();
    }

    private static boolean isEmpty(Reading reading) {
        return reading.counts().values().stream().allMatch(count -> count.value() == 0);
    }

    private static void putCount(ObjectNode json, @Nullable Count count) {
        json.put("count", count == null ? null : Long.valueOf(count.value()));
        json.put("exact", count != null && count.exact());
        json.put("as_of", count == null ? null : time(count.asOf()));
    }

    private static void putAttempts(ObjectNode json, @Nullable Reading reading) {
        if (reading == null) {
            json.putNull("attempts").putNull("attempts_by_state");
            return;
        }
        ObjectNode totals = json.putObject("attempts");
        ObjectNode split = json.putObject("attempts_by_state");
        reading.attempts().forEach((attempt, byState) -> {
            totals.put(
                    attempt.toString(),
                    byState.values().stream().mapToLong(Long::longValue).sum());
            ObjectNode states = split.putObject(attempt.toString());
            byState.forEach((JobState state, Long count) -> states.put(state.word(), count));
        });
    }

    private static String time(Instant time) {
        return time.truncatedTo(ChronoUnit.MILLIS).toString();
    }

    private static @Nullable Double rounded(Optional<Double> value) {
        return value.map(number -> Math.round(number * 1000) / 1000.0).orElse(null);
    }
}

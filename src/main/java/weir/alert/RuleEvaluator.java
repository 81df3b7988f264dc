package weir.alert;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import weir.model.Snapshot;

/** Holds snapshots against the rules, and raises or clears an alert once the evidence has lasted. */
final class RuleEvaluator {
    /** Across a longer break, such as a laptop's sleep, nothing was seen to last. */
    private static final Duration MAX_BREAK = Duration.ofSeconds(30);

    private final AlertLog log;
    private final SignalReader gauges = new SignalReader();
    private final Map<AlertSignal, Alert> active = new EnumMap<>(AlertSignal.class);
    /** Since when each signal has said otherwise than its alert's state. */
    private final Map<AlertSignal, Instant> contraryFrom = new EnumMap<>(AlertSignal.class);

    private Instant last = Instant.EPOCH;

    RuleEvaluator(AlertLog log) {
        this.log = log;
    }

    /** Returns the alerts that this snapshot raises or ends. */
    List<Alert> take(Snapshot snapshot, List<AlertRule> rules) {
        Instant now = snapshot.at();
        if (Duration.between(last, now).abs().compareTo(MAX_BREAK) > 0) {
            contraryFrom.clear();
            // What holds now is what the log still vouches for: another Weir's alerts, or those of a restart.
            active.clear();
            log.refresh(List.of(), now).stream()
                    .filter(Alert::isActive)
                    .forEach(alert -> active.put(alert.signal(), alert));
        }
        last = now;
        gauges.take(snapshot);
        List<Alert> news = new ArrayList<>();
        rules.forEach(rule -> judge(rule, snapshot).ifPresent(news::add));
        return news;
    }

    private Optional<Alert> judge(AlertRule rule, Snapshot snapshot) {
        AlertSignal signal = rule.signal();
        Instant now = snapshot.at();
        Alert alert = active.get(signal);
        if (alert != null && !rule.enabled()) {
            return Optional.of(end(alert, now, false));
        }
        SignalReader.Value value = gauges.read(signal, snapshot).orElse(null);
        double limit = signal.hasLimit() ? rule.above() : 0;
        if (!rule.enabled() || value == null || (value.value() > limit) == (alert != null)) {
            contraryFrom.remove(signal);
            return Optional.empty();
        }
        long lasted = Duration.between(contraryFrom.computeIfAbsent(signal, _ -> now), now)
                .toSeconds();
        if (lasted < (alert == null ? rule.holdSeconds() : rule.clearSeconds())) {
            return Optional.empty();
        }
        if (alert != null) {
            return Optional.of(end(alert, now, true));
        }
        contraryFrom.remove(signal);
        Alert raised = log.raise(
                signal, now, value.evidence() + (limit > 0 ? " The limit is " + signal.spell(limit) + "." : ""));
        active.put(signal, raised);
        return Optional.of(raised);
    }

    private Alert end(Alert alert, Instant now, boolean cleared) {
        active.remove(alert.signal());
        contraryFrom.remove(alert.signal());
        Alert ended = alert.ending(now, cleared);
        log.end(ended, now);
        return ended;
    }

    List<Alert> active() {
        return List.copyOf(active.values());
    }
}

package weir.alert;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import weir.model.Snapshot;

/** Checks each snapshot against the rules, and raises or clears an alert once the evidence has lasted. */
final class RuleEvaluator {
    /** Across a longer break, such as a laptop's sleep, nothing was seen to last. */
    private static final Duration MAX_BREAK = Duration.ofSeconds(30);

    private final AlertLog log;
    private final SignalReader signals = new SignalReader();
    private final Map<AlertSignal, Alert> active = new EnumMap<>(AlertSignal.class);
    /** Since when each signal has been above its limit with no alert, or within it with one. */
    private final Map<AlertSignal, Instant> disagreesSince = new EnumMap<>(AlertSignal.class);

    private Instant last = Instant.EPOCH;

    RuleEvaluator(AlertLog log) {
        this.log = log;
    }

    /** Returns the alerts that this snapshot raises or ends. */
    List<Alert> take(Snapshot snapshot, List<AlertRule> rules) {
        Instant now = snapshot.at();
        if (Duration.between(last, now).abs().compareTo(MAX_BREAK) > 0) {
            disagreesSince.clear();
            // Take over the alerts that are active in the log: another Weir's, or this one's before a restart.
            active.clear();
            log.refresh(List.of(), now).stream()
                    .filter(Alert::isActive)
                    .forEach(alert -> active.put(alert.signal(), alert));
        }
        last = now;
        signals.take(snapshot);
        List<Alert> news = new ArrayList<>();
        rules.forEach(rule -> evaluate(rule, snapshot).ifPresent(news::add));
        return news;
    }

    private Optional<Alert> evaluate(AlertRule rule, Snapshot snapshot) {
        AlertSignal signal = rule.signal();
        Instant now = snapshot.at();
        Alert alert = active.get(signal);
        if (alert != null && !rule.enabled()) {
            return Optional.of(end(alert, now, false));
        }
        SignalReader.Value value = signals.read(signal, snapshot).orElse(null);
        double limit = signal.hasLimit() ? rule.above() : 0;
        if (!rule.enabled() || value == null || (value.value() > limit) == (alert != null)) {
            disagreesSince.remove(signal);
            return Optional.empty();
        }
        long lasted = Duration.between(disagreesSince.computeIfAbsent(signal, _ -> now), now)
                .toSeconds();
        if (lasted < (alert == null ? rule.holdSeconds() : rule.clearSeconds())) {
            return Optional.empty();
        }
        if (alert != null) {
            return Optional.of(end(alert, now, true));
        }
        disagreesSince.remove(signal);
        Alert raised = log.raise(
                signal, now, value.evidence() + (limit > 0 ? " The limit is " + signal.spell(limit) + "." : ""));
        active.put(signal, raised);
        return Optional.of(raised);
    }

    private Alert end(Alert alert, Instant now, boolean cleared) {
        active.remove(alert.signal());
        disagreesSince.remove(alert.signal());
        Alert ended = alert.ending(now, cleared);
        log.end(ended, now);
        return ended;
    }

    List<Alert> active() {
        return List.copyOf(active.values());
    }
}

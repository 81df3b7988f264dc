package weir.alert;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import weir.model.Snapshot;

/** Checks each snapshot against the rules, and raises or clears each place's alert once the evidence has lasted. */
final class RuleEvaluator {
    /** Further places of one signal wait until one of these has cleared. */
    static final int MAX_PLACES = 100;

    /** Across a longer break, such as a laptop's sleep, nothing was seen to last. */
    static final Duration MAX_BREAK = Duration.ofSeconds(30);

    private record Key(AlertSignal signal, String place) {}

    private final AlertLog log;
    private final SignalReader signals = new SignalReader();
    private final Map<Key, Alert> active = new LinkedHashMap<>();

    /** Since when each has been above its limit with no alert, or within it with one. */
    private Map<Key, Instant> disagreesSince = new HashMap<>();

    private Instant last = Instant.EPOCH;
    private boolean decides;

    RuleEvaluator(AlertLog log) {
        this.log = log;
    }

    /** Returns the alerts that this snapshot raises or ends. */
    List<Alert> take(Snapshot snapshot, List<AlertRule> rules) {
        return take(snapshot, rules, true);
    }

    /** Only times the evidence, while another Weir decides, so that a takeover delays no alert. */
    void follow(Snapshot snapshot, List<AlertRule> rules) {
        take(snapshot, rules, false);
    }

    /** Goes on from the active ones among those alerts, in place of its own. */
    void adopt(List<Alert> alerts) {
        Set<Key> before = Set.copyOf(active.keySet());
        active.clear();
        alerts.stream()
                .filter(Alert::isActive)
                .forEach(alert -> active.put(new Key(alert.signal(), alert.place()), alert));
        disagreesSince.keySet().removeIf(key -> before.contains(key) != active.containsKey(key));
    }

    private List<Alert> take(Snapshot snapshot, List<AlertRule> rules, boolean deciding) {
        decides = deciding;
        Instant now = snapshot.at();
        Map<Key, Instant> before = disagreesSince;
        disagreesSince = new HashMap<>();
        if (Duration.between(last, now).abs().compareTo(MAX_BREAK) > 0) {
            before.clear();
            // Take over the alerts that are active in the log: another Weir's, or this one's before a restart.
            if (decides) {
                adopt(log.refresh(List.of(), now));
            }
        }
        last = now;
        signals.take(snapshot);
        List<Alert> news = new ArrayList<>();
        for (AlertRule rule : rules) {
            if (rule.enabled()) {
                signals.read(rule.signal(), snapshot)
                        .ifPresent(values -> news.addAll(evaluate(rule, values, snapshot, before)));
            } else if (decides) {
                activeOf(rule.signal()).forEach(key -> news.add(end(key, now, false)));
            }
        }
        return news;
    }

    private List<Key> activeOf(AlertSignal signal) {
        return active.keySet().stream().filter(key -> key.signal() == signal).toList();
    }

    private List<Alert> evaluate(
            AlertRule rule, Map<String, SignalReader.Value> values, Snapshot snapshot, Map<Key, Instant> before) {
        AlertSignal signal = rule.signal();
        Instant now = snapshot.at();
        double limit = signal.hasLimit() ? rule.above() : 0;
        List<Alert> news = new ArrayList<>();
        List<Key> raised = activeOf(signal);
        for (Key key : raised) {
            SignalReader.Value value = values.get(key.place());
            boolean within =
                    value == null ? !SignalReader.isHidden(signal, key.place(), snapshot) : value.value() <= limit;
            if (within && hasLasted(key, rule.clearSeconds(), now, before)) {
                news.add(end(key, now, true));
            }
        }
        int room = MAX_PLACES - raised.size();
        for (Map.Entry<String, SignalReader.Value> place : values.entrySet()) {
            Key key = new Key(signal, place.getKey());
            if (place.getValue().value() > limit
                    && !active.containsKey(key)
                    && hasLasted(key, rule.holdSeconds(), now, before)
                    && room-- > 0) {
                Alert alert = log.raise(
                        signal,
                        key.place(),
                        now,
                        place.getValue().evidence() + (limit > 0 ? " The limit is " + signal.spell(limit) + "." : ""));
                active.put(key, alert);
                disagreesSince.remove(key);
                news.add(alert);
            }
        }
        return news;
    }

    private boolean hasLasted(Key key, long seconds, Instant now, Map<Key, Instant> before) {
        Instant since = before.getOrDefault(key, now);
        disagreesSince.put(key, since);
        return decides && Duration.between(since, now).toSeconds() >= seconds;
    }

    private Alert end(Key key, Instant now, boolean cleared) {
        disagreesSince.remove(key);
        Alert ended = Objects.requireNonNull(active.remove(key)).ending(now, cleared);
        log.end(ended, now);
        return ended;
    }

    List<Alert> active() {
        return List.copyOf(active.values());
    }
}

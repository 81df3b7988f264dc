package weir.alert;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;

/** Gathers news into announcements, so that one cause that hits many places is not told once for each. */
final class Announcer {
    /** A signal's first news is told at once. What follows in other places within this time is told together. */
    private static final Duration QUIET = Duration.ofSeconds(30);

    private final List<Alert> untold = new ArrayList<>();
    private final Map<AlertSignal, Instant> toldAt = new EnumMap<>(AlertSignal.class);

    /** Returns what is to be told now. */
    List<Announcement> take(List<Alert> news, Instant now) {
        untold.addAll(news);
        List<Announcement> due = tell(signal -> signal.hasLimit()
                || signal == AlertSignal.NO_DATA
                || Duration.between(toldAt.getOrDefault(signal, Instant.EPOCH), now)
                                .abs()
                                .compareTo(QUIET)
                        >= 0);
        due.forEach(told -> toldAt.put(told.first().signal(), now));
        return due;
    }

    List<Announcement> takeRest() {
        return tell(_ -> true);
    }

    private List<Announcement> tell(Predicate<AlertSignal> isDue) {
        record Kind(AlertSignal signal, boolean active, boolean cleared) {}
        Map<Kind, List<Alert>> kinds = new LinkedHashMap<>();
        for (Alert alert : untold) {
            if (isDue.test(alert.signal())) {
                Kind kind = new Kind(alert.signal(), alert.isActive(), alert.cleared());
                // Put last, so that a place's latest news is also the last to be told of it.
                List<Alert> alike = Objects.requireNonNullElseGet(kinds.remove(kind), ArrayList::new);
                alike.add(alert);
                kinds.put(kind, alike);
            }
        }
        untold.removeIf(alert -> isDue.test(alert.signal()));
        return kinds.values().stream().map(Announcement::new).toList();
    }
}

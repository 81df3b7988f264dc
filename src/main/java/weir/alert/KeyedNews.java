package weir.alert;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import weir.alert.MessageFile.News;
import weir.alert.MessageFile.Told;

/**
 * Compares what a keyed receiver was told with the alerts as they are. Going by state and not by events is what lets a
 * Weir that restarts, or takes over, raise what was missed and resolve what another raised.
 *
 * @param alerts active and ended
 * @param wanted whether the receiver is to hear of an active alert
 * @param wouldBeActive whether an alert that was raised then would be active by now, if its trouble went on
 */
record KeyedNews(
        AlertSubject subject,
        RouteType type,
        List<Alert> alerts,
        Predicate<Alert> wanted,
        Predicate<Alert> wouldBeActive,
        Instant now) {
    private record Topic(AlertSignal signal, String place) {
        Topic(Alert alert) {
            this(alert.signal(), alert.place());
        }
    }

    List<News> since(List<Told> told) {
        Map<Topic, Alert> active = new LinkedHashMap<>();
        alerts.stream().filter(Alert::isActive).forEach(alert -> active.put(new Topic(alert), alert));
        Map<Topic, Told> known = new HashMap<>();
        List<News> news = new ArrayList<>();
        for (Told last : told) {
            known.put(new Topic(last.alert()), last);
            if (last.open() && !active.containsKey(new Topic(last.alert()))) {
                endOf(last.alert()).ifPresent(ended -> news.add(news(ended, last.key())));
            }
        }
        for (Alert alert : active.values()) {
            Told last = known.get(new Topic(alert));
            boolean isNew = last == null
                    || last.alert().raised().getEpochSecond() != alert.raised().getEpochSecond();
            if (isNew && wanted.test(alert)) {
                news.add(news(alert, last != null && last.open() ? last.key() : Payloads.key(subject, alert)));
            }
        }
        return news;
    }

    /** Ends what has cleared since then, unless the receiver has heard of it from here or its key is in use again. */
    List<News> endsAfter(Instant then, List<Told> told) {
        Set<Topic> settled = new HashSet<>();
        alerts.stream().filter(Alert::isActive).forEach(alert -> settled.add(new Topic(alert)));
        List<News> news = new ArrayList<>();
        for (Alert alert : alerts) {
            Topic topic = new Topic(alert);
            boolean known = told.stream()
                    .anyMatch(last -> new Topic(last.alert()).equals(topic)
                            && (last.open() || !last.alert().raised().isBefore(alert.raised())));
            boolean lately =
                    alert.cleared() && alert.ended() != null && alert.ended().isAfter(then);
            if (settled.add(topic) && lately && !known && wanted.test(alert)) {
                news.add(news(alert, Payloads.key(subject, alert)));
            }
        }
        return news;
    }

    /** An alert that only stopped being watched may still hold, and is not resolved until Weir has seen that it does not. */
    private Optional<Alert> endOf(Alert raised) {
        return alerts.stream()
                .filter(alert -> alert.cleared()
                        && new Topic(alert).equals(new Topic(raised))
                        && !alert.raised().isBefore(raised.raised()))
                .findFirst()
                .or(() -> Optional.of(raised).filter(wouldBeActive).map(alert -> alert.ending(now, false)));
    }

    private News news(Alert alert, String key) {
        return new News(
                alert.title(), Payloads.keyed(type, subject, alert, key), new Told(key, alert, alert.isActive()));
    }
}

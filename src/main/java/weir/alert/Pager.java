package weir.alert;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.model.Snapshot;

/**
 * Turns one queue's alerts into messages for its routes: Slack, PagerDuty and webhooks. It only files them, for each
 * receiver's {@link Courier} to send, so the one thread that feeds it never waits for a receiver.
 */
final class Pager implements AutoCloseable {
    private static final Duration CLOSING = Duration.ofSeconds(5);

    /** An end this recent may have been left untold by a Weir that died. */
    private static final Duration RECENT = Duration.ofMinutes(2);

    /** Findings take up to this long to come back after a break in watching. */
    private static final Duration EVIDENCE = Duration.ofMinutes(3);

    private record Event(AlertSignal signal, String place, long raised, boolean active) {
        Event(Alert alert) {
            this(alert.signal(), alert.place(), alert.raised().getEpochSecond(), alert.isActive());
        }
    }

    private AlertSubject subject;
    private final MessageFile messages;
    private final Predicate<Alert> claim;
    private final Announcer announcer = new Announcer();
    private final Map<String, Courier> couriers = new ConcurrentHashMap<>();
    private final List<String> formerIds = new ArrayList<>();
    private Map<String, List<Route>> routesByReceiver = Map.of();
    private Set<Event> seen = Set.of();
    private Predicate<Alert> mayTell = _ -> true;
    private Instant watchedSince = Instant.MAX;
    private Instant lastSeen = Instant.EPOCH;
    private boolean takesOver;

    /** @param claim whether this Weir, of all that share the alert, is the one to tell Slack */
    Pager(AlertSubject subject, @Nullable Path file, Predicate<Alert> claim) {
        this.subject = subject;
        this.messages = new MessageFile(file);
        this.claim = claim;
    }

    /** Takes over the ending of what was raised for the same queue under another id. */
    void adopt(String formerId) {
        formerIds.add(formerId);
    }

    /** Goes by another id from now on, such as the one that a team's recorders share. */
    void rename(String id) {
        if (!id.equals(subject.id())) {
            adopt(subject.id());
            subject = new AlertSubject(id, subject.connection(), subject.description(), subject.namedQueue());
        }
    }

    void setRoutes(List<Route> routes) {
        routesByReceiver = routes.stream().collect(Collectors.groupingBy(Route::receiverId));
        couriers.entrySet().removeIf(courier -> {
            boolean removed = !routesByReceiver.containsKey(courier.getKey());
            if (removed) {
                courier.getValue().finish(System.nanoTime());
            }
            return removed;
        });
        routesByReceiver.forEach((receiver, alike) ->
                couriers.computeIfAbsent(receiver, _ -> new Courier(alike.getFirst(), messages, Courier.PAUSES)));
        if (!routes.isEmpty()) {
            formerIds.forEach(id -> messages.rename(id, subject.id()));
            formerIds.clear();
        }
    }

    /** Needs every snapshot, to know for how long the queue has been watched with no break. */
    void watch(Snapshot snapshot) {
        Instant now = snapshot.at();
        boolean broken = Duration.between(lastSeen, now).abs().compareTo(RuleEvaluator.MAX_BREAK) > 0;
        if (snapshot.stale()
                || snapshot.reading() == null
                || snapshot.reading().server().isFarBehind()) {
            watchedSince = Instant.MAX;
        } else if (broken || watchedSince.isAfter(now)) {
            watchedSince = now;
        }
        lastSeen = now;
    }

    /** The next telling repeats the latest ends, since the last leader may have died with them undelivered. */
    void takeOver() {
        takesOver = true;
    }

    /**
     * Tells each route what it does not know yet.
     *
     * @param news what this Weir has just raised or ended
     * @param logged the log's alerts, which others may have raised or ended
     * @param allowed leaves out what is silenced, or is another Weir's to tell. It is told if that changes
     */
    void tell(List<Alert> news, List<Alert> logged, List<AlertRule> rules, Predicate<Alert> allowed) {
        mayTell = allowed;
        List<Alert> alerts = Stream.concat(news.stream(), logged.stream()).toList();
        Set<Event> before = seen;
        seen = new HashSet<>();
        List<Alert> unseen = new ArrayList<>();
        for (Alert alert : alerts) {
            boolean current = alert.ended() == null
                    || news.contains(alert)
                    || (alert.cleared() && alert.ended().plus(RECENT).isAfter(lastSeen));
            if (current && mayTell.test(alert) && seen.add(new Event(alert)) && !before.contains(new Event(alert))) {
                unseen.add(alert);
            }
        }
        announcer.take(unseen, lastSeen).forEach(this::announce);
        routesByReceiver.forEach((receiver, routes) -> {
            RouteType type = routes.getFirst().type();
            if (type.isKeyed()) {
                KeyedNews keyed = new KeyedNews(
                        subject,
                        type,
                        alerts,
                        alert -> takes(routes, alert),
                        alert -> wouldBeActive(alert, rules),
                        lastSeen);
                if (takesOver) {
                    messages.add(
                            receiver, subject.id(), told -> keyed.endsAfter(lastSeen.minus(Courier.STUCK_AFTER), told));
                }
                messages.add(receiver, subject.id(), keyed::since);
            }
        });
        takesOver = false;
        couriers.values().forEach(Courier::look);
    }

    /**
     * Takes back the keyed messages that still wait, though another recorder has since said more under their key. Sent
     * now, an old end would resolve the incident that is open, and an old raising would page for what is over.
     *
     * @param teams the team's alerts
     */
    void withdrawOvertaken(List<Alert> teams) {
        routesByReceiver.forEach((receiver, routes) -> {
            if (routes.getFirst().type().isKeyed()) {
                messages.withdraw(
                        receiver, subject.id(), told -> teams.stream().anyMatch(alert -> overtakes(alert, told)));
            }
        });
    }

    private static boolean overtakes(Alert teams, MessageFile.Told told) {
        Alert own = told.alert();
        return teams.signal() == own.signal()
                && teams.place().equals(own.place())
                && (told.open()
                        ? teams.cleared() && !teams.raised().isBefore(own.raised())
                        : teams.isActive() && teams.raised().isAfter(own.raised()));
    }

    private boolean wouldBeActive(Alert alert, List<AlertRule> rules) {
        Instant from = watchedSince.isAfter(alert.raised()) ? watchedSince : alert.raised();
        return rules.stream()
                .filter(rule -> rule.signal() == alert.signal() && rule.enabled())
                .allMatch(rule ->
                        Duration.between(from, lastSeen).compareTo(EVIDENCE.plusSeconds(rule.holdSeconds())) >= 0);
    }

    private void announce(Announcement news) {
        Map<String, List<Route>> slack = routesByReceiver.entrySet().stream()
                .filter(routes -> !routes.getValue().getFirst().type().isKeyed())
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
        List<Alert> ours = news.alerts().stream()
                .filter(alert -> slack.values().stream().anyMatch(routes -> takes(routes, alert)) && claim.test(alert))
                .toList();
        slack.forEach((receiver, routes) -> {
            Announcement part = new Announcement(
                    ours.stream().filter(alert -> takes(routes, alert)).toList());
            if (!part.alerts().isEmpty()) {
                String body = Payloads.slack(subject.description(), part.text());
                messages.add(receiver, subject.id(), _ -> List.of(new MessageFile.News(part.title(), body, null)));
            }
        });
    }

    private boolean takes(List<Route> routes, Alert alert) {
        return mayTell.test(alert) && routes.stream().anyMatch(route -> route.takes(subject, alert));
    }

    int unsent() {
        return couriers.values().stream().mapToInt(Courier::unsent).sum();
    }

    boolean isFailing() {
        return couriers.values().stream().anyMatch(Courier::isFailing);
    }

    Stream<String> problems() {
        return Stream.concat(
                messages.problem().stream(), couriers.values().stream().flatMap(courier -> courier.problem().stream()));
    }

    /** Gives the messages that are due a few seconds. */
    @Override
    public void close() {
        try (messages) {
            announcer.takeRest().forEach(this::announce);
            couriers.values().forEach(Courier::look);
            long deadline = System.nanoTime() + CLOSING.toNanos();
            couriers.values().forEach(courier -> courier.finish(deadline));
        }
    }
}

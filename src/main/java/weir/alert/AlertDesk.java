package weir.alert;

import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.model.Snapshot;

/**
 * Makes each snapshot into alerts and messages. Outside a team, and as its leader or while it has none, this Weir
 * decides. Otherwise it follows: it lists the leader's alerts and sends none. One thread feeds it.
 */
final class AlertDesk {
    /** By then a leader has stored all that it raised while it was on its own. */
    private static final Duration SETTLED_AFTER = Duration.ofSeconds(30);

    private final AlertLog log;
    private final RuleEvaluator evaluator;
    private final Pager pager;
    private final Set<Alert> givenUp = new HashSet<>();
    private @Nullable Instant followingSince;
    private boolean settled;
    private boolean hasListed;
    private volatile List<Alert> all = List.of();
    private volatile Responses ownResponses = Responses.NONE;
    private volatile @Nullable SharedAlerts shared;

    AlertDesk(AlertLog log, Pager pager) {
        this.log = log;
        this.pager = pager;
        evaluator = new RuleEvaluator(log);
    }

    void share(SharedAlerts teams) {
        shared = teams;
    }

    @Nullable
    SharedAlerts shared() {
        return shared;
    }

    /**
     * Returns what to tell whoever is watching.
     *
     * @param due whether it is time to look at the log though there may be no news
     */
    List<Alert> take(Snapshot snapshot, List<AlertRule> rules, boolean due) {
        pager.watch(snapshot);
        SharedAlerts teams = shared;
        List<Alert> news = teams != null && teams.team().follows()
                ? follow(snapshot, rules, due, teams)
                : decide(snapshot, rules, due, teams);
        return news.stream().filter(alert -> !isSilenced(alert, snapshot.at())).toList();
    }

    private List<Alert> decide(Snapshot snapshot, List<AlertRule> rules, boolean due, @Nullable SharedAlerts teams) {
        Instant now = snapshot.at();
        boolean takesOver = followingSince != null;
        if (takesOver) {
            followingSince = null;
            pager.takeOver();
            evaluator.adopt(log.refresh(List.of(), now));
        }
        List<Alert> news = evaluator.take(snapshot, rules);
        if (due || takesOver || !news.isEmpty()) {
            list(log.refresh(evaluator.active(), now));
            pager.tell(news, all, rules, alert -> !isSilenced(alert, now));
            if (teams != null) {
                // The log also gets the team's alerts, which may have replaced some of these.
                evaluator.adopt(all);
            }
        }
        if (teams != null && !news.isEmpty()) {
            teams.team().hurry();
        }
        return news;
    }

    private List<Alert> follow(Snapshot snapshot, List<AlertRule> rules, boolean due, SharedAlerts teams) {
        Instant now = snapshot.at();
        if (followingSince == null) {
            followingSince = now;
            settled = false;
        }
        SharedAlerts.View view = teams.view();
        List<Alert> news = List.of();
        if (view != null && !view.alerts().equals(all)) {
            news = hasListed && !teams.team().isRecorder() ? changes(all, view.alerts()) : news;
            list(view.alerts());
        }
        hasListed |= view != null;
        evaluator.adopt(all);
        evaluator.follow(snapshot, rules);
        if (due && view != null) {
            pager.withdrawOvertaken(all);
        }
        if (due && view != null && Duration.between(followingSince, now).abs().compareTo(SETTLED_AFTER) >= 0) {
            // It still ends what it raised itself, or a page would stay open for ever.
            pager.tell(settled ? List.of() : giveUpOwn(now), all, rules, givenUp::contains);
            settled = true;
        }
        return news;
    }

    /** Ends the alerts that this Weir raised on its own, and that the leader does not have. */
    private List<Alert> giveUpOwn(Instant now) {
        Set<String> leaders =
                all.stream().filter(Alert::isActive).map(Alert::title).collect(Collectors.toSet());
        givenUp.clear();
        for (Alert own : log.refresh(List.of(), now)) {
            if (own.isActive() && !leaders.contains(own.title())) {
                givenUp.add(own.ending(now, false));
                log.end(own.ending(now, false), now);
            }
        }
        return List.copyOf(givenUp);
    }

    /** The alerts that have become active since the earlier list, and those that have stopped being so. */
    private static List<Alert> changes(List<Alert> before, List<Alert> after) {
        Set<String> wasActive =
                before.stream().filter(Alert::isActive).map(Alert::title).collect(Collectors.toSet());
        Set<String> titles = new HashSet<>();
        return after.stream()
                .filter(alert -> titles.add(alert.title()) && alert.isActive() != wasActive.contains(alert.title()))
                .toList();
    }

    /** For a command that watches nothing. */
    void read(Instant now) {
        SharedAlerts teams = shared;
        SharedAlerts.View view = teams == null ? null : teams.view();
        list(view != null && teams != null && teams.team().follows() ? view.alerts() : log.refresh(List.of(), now));
    }

    private void list(List<Alert> alerts) {
        all = alerts;
        hasListed = true;
        ownResponses = log.responses();
    }

    List<Alert> all() {
        return all;
    }

    Responses responses() {
        SharedAlerts teams = shared;
        SharedAlerts.View view = teams == null ? null : teams.view();
        return view == null ? ownResponses : view.responses();
    }

    private boolean isSilenced(Alert alert, Instant now) {
        return responses().silenceOf(alert, now).isPresent();
    }
}

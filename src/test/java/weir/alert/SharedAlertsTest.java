package weir.alert;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.secrets.Secrets;
import weir.store.Store;
import weir.team.TestTeam;
import weir.testing.Receiver;
import weir.testing.Snapshots;

/** Who alerts in a team, over a real store and in simulated time. The test decides who leads. */
class SharedAlertsTest {
    private enum Standing {
        LEADS,
        FOLLOWS,
        CUT_OFF,
        DEAD
    }

    private final Store store = TestTeam.shared().newQueue();
    private final Snapshots queue = new Snapshots();
    private final List<Member> members = new ArrayList<>();
    private int second;

    @AutoClose
    private final Receiver slack = new Receiver();

    @AutoClose
    private final Receiver pagerDuty = new Receiver();

    @TempDir
    Path folder;

    private final class Member implements AlertTeam {
        final AlertService alerts;
        final List<String> heard = new ArrayList<>();
        final boolean recorder;
        Standing standing;

        Member(String name, boolean recorder, Standing standing, Receiver slackHook) {
            this.recorder = recorder;
            this.standing = standing;
            Path home = folder.resolve(name);
            alerts = new AlertService(
                    new AlertSubject(name, "prod", "prod", null),
                    new AlertSettings(home, "queue"),
                    home.resolve("alerts.db"),
                    Secrets.USUAL);
            alerts.shareWith(this);
            alerts.listen(news -> heard.add(news.text()));
            alerts.sendTo(Routes.fromEnvironment(Map.of(
                    "WEIR_WEBHOOK",
                    slackHook.url(),
                    "WEIR_PAGERDUTY_KEY",
                    "k".repeat(32),
                    "WEIR_PAGERDUTY_URL",
                    pagerDuty.url())));
            members.add(this);
        }

        @Override
        public Store alertStore() {
            return store;
        }

        @Override
        public long queueNumber() {
            return 7;
        }

        @Override
        public boolean lacksQueue() {
            return false;
        }

        @Override
        public boolean follows() {
            return standing == Standing.FOLLOWS;
        }

        @Override
        public boolean isRecorder() {
            return recorder;
        }

        @Override
        public void hurry() {}

        @Override
        public void asRole(String role, Supplier<Boolean> work) {
            assertThat(work.get()).isTrue();
        }

        @Override
        public String status() {
            return "";
        }

        @Override
        public List<String> problems() {
            return List.of();
        }
    }

    private Member recorder(String name, Standing standing) {
        return new Member(name, true, standing, slack);
    }

    @AfterEach
    void close() {
        members.forEach(member -> member.alerts.close());
    }

    private void pass(int seconds) {
        for (int end = second + seconds; second < end; second += 15) {
            queue.completed += 10;
            for (Member member : members) {
                if (member.standing == Standing.LEADS || member.standing == Standing.FOLLOWS) {
                    member.alerts.shared().orElseThrow().exchange(member.standing == Standing.LEADS);
                }
                if (member.standing != Standing.DEAD) {
                    member.alerts.take(queue.at(second));
                }
                await().pollInSameThread()
                        .pollInterval(Duration.ofMillis(1))
                        .until(() -> member.alerts.unsent() == 0
                                || !member.alerts.problems().isEmpty());
            }
        }
    }

    private void backlog(long jobs, int seconds) {
        queue.backlog = jobs;
        pass(seconds);
    }

    private List<String> slackWords() {
        return slack.texts().stream().map(text -> text.split(" ", 3)[1]).toList();
    }

    @Test
    void onlyTheLeaderSendsAndWhoeverTakesOverEndsItsAlert() {
        Member first = recorder("first", Standing.LEADS);
        Member standby = recorder("standby", Standing.FOLLOWS);
        Member window = new Member("window", false, Standing.FOLLOWS, slack);
        backlog(60_000, 180);
        assertThat(window.alerts.all())
                .singleElement()
                .extracting(Alert::raised)
                .isEqualTo(first.alerts.all().getFirst().raised());
        assertThat(standby.heard).isEmpty();

        first.standing = Standing.DEAD;
        standby.standing = Standing.LEADS;
        pass(30);
        backlog(0, 120);

        assertThat(slackWords()).containsExactly("ALERT", "OVER");
        assertThat(pagerDuty.values("/event_action")).containsExactly("trigger", "trigger", "resolve");
        assertThat(pagerDuty.values("/dedup_key").stream().distinct()).hasSize(1);
        assertThat(window.heard).hasSize(2);
        assertThat(window.alerts.all()).singleElement().matches(Alert::cleared);
    }

    @Test
    void aTakeoverDoesNotStartTheHoldTimeAgain() {
        Member first = recorder("first", Standing.LEADS);
        Member standby = recorder("standby", Standing.FOLLOWS);
        backlog(60_000, 105);
        first.standing = Standing.DEAD;
        standby.standing = Standing.LEADS;
        pass(30);

        assertThat(slackWords()).containsExactly("ALERT");
    }

    @Test
    void whatTheLeaderCouldNotDeliverIsSentByTheNext() {
        try (Receiver refusing = new Receiver()) {
            refusing.refuseFor(Duration.ofHours(1));
            Member first = new Member("first", true, Standing.LEADS, refusing);
            Member standby = recorder("standby", Standing.FOLLOWS);
            backlog(60_000, 180);
            first.standing = Standing.DEAD;
            standby.standing = Standing.LEADS;
            pass(15);

            assertThat(slackWords()).containsExactly("ALERT");
        }
    }

    /** The leader dies while PagerDuty refuses its last message, and the standby takes over. */
    private void replace(Member first, Member standby) {
        first.standing = Standing.DEAD;
        pagerDuty.refuseFor(Duration.ZERO);
        standby.standing = Standing.LEADS;
    }

    private void comeBack(Member first) {
        first.standing = Standing.FOLLOWS;
        pass(60);
        await().until(() -> first.alerts.unsent() == 0);
    }

    @Test
    void aRecorderThatComesBackDoesNotResolveTheIncidentThatIsOpenNow() {
        Member first = recorder("first", Standing.LEADS);
        Member standby = recorder("standby", Standing.FOLLOWS);
        backlog(60_000, 180);
        pagerDuty.refuseFor(Duration.ofHours(1));
        backlog(0, 120);
        replace(first, standby);
        backlog(60_000, 180);

        comeBack(first);

        assertThat(pagerDuty.values("/event_action")).containsExactly("trigger", "resolve", "resolve", "trigger");
        backlog(0, 120);
        assertThat(pagerDuty.values("/event_action").getLast()).isEqualTo("resolve");
    }

    @Test
    void anEndThatTheLeaderCouldNotDeliverIsSentByTheNext() {
        Member first = recorder("first", Standing.LEADS);
        Member standby = recorder("standby", Standing.FOLLOWS);
        backlog(60_000, 180);
        pagerDuty.refuseFor(Duration.ofHours(1));
        backlog(0, 300);
        replace(first, standby);
        pass(60);

        assertThat(pagerDuty.values("/event_action")).containsExactly("trigger", "resolve", "resolve");
        assertThat(pagerDuty.values("/dedup_key").stream().distinct()).hasSize(1);
    }

    @Test
    void aRecorderThatComesBackDoesNotPageForWhatIsOver() {
        Member first = recorder("first", Standing.LEADS);
        Member standby = recorder("standby", Standing.FOLLOWS);
        pagerDuty.refuseFor(Duration.ofHours(1));
        backlog(60_000, 180);
        replace(first, standby);
        pass(30);
        backlog(0, 120);

        comeBack(first);

        await().untilAsserted(() -> assertThat(pagerDuty.values("/event_action"))
                .containsExactly("trigger", "trigger", "resolve", "resolve"));
    }

    @Test
    void inAnOutageBothAlertAndTheTeamThenListsEachTroubleOnce() {
        Member first = recorder("first", Standing.CUT_OFF);
        Member standby = recorder("standby", Standing.CUT_OFF);
        backlog(60_000, 150);
        backlog(0, 90);
        backlog(60_000, 150);
        assertThat(slackWords()).hasSize(6);

        first.standing = Standing.FOLLOWS;
        standby.standing = Standing.LEADS;
        Member window = new Member("window", false, Standing.FOLLOWS, slack);
        pass(300);

        assertThat(window.alerts.all()).extracting(Alert::isActive).containsExactly(true, false);
        assertThat(slackWords()).hasSize(6);
        assertThat(pagerDuty.values("/event_action").getLast()).isEqualTo("trigger");
    }

    @Test
    void aFollowerEndsWhatOnlyItRaised() {
        Member first = recorder("first", Standing.CUT_OFF);
        backlog(60_000, 150);
        queue.backlog = 0;
        first.standing = Standing.FOLLOWS;
        recorder("other", Standing.LEADS);
        pass(300);

        assertThat(slackWords()).containsExactly("ALERT", "OVER");
        assertThat(pagerDuty.values("/event_action")).containsExactly("trigger", "resolve");
    }

    @Test
    void theTeamsRulesHoldAndItsSilenceHoldsBackAnAlertUntilItEnds() {
        Member leader = recorder("leader", Standing.LEADS);
        Member window = new Member("window", false, Standing.FOLLOWS, slack);
        window.alerts
                .shared()
                .orElseThrow()
                .publish(TeamRules.of(List.of(new AlertRule(AlertSignal.BACKLOG, true, 5, 0, 0)), null));
        window.alerts.respond(
                Response.silencing(null, null, Snapshots.START.minusSeconds(1), Duration.ofMinutes(2), "deploy"));
        backlog(9, 30);
        backlog(0, 30);
        backlog(9, 45);
        assertThat(window.alerts.all()).hasSize(2);
        assertThat(List.of(slack.texts(), pagerDuty.texts(), window.heard, leader.heard))
                .allMatch(List::isEmpty);

        pass(30);

        assertThat(slackWords()).containsExactly("ALERT");
        assertThat(pagerDuty.values("/event_action")).containsExactly("trigger");
    }
}

package weir.alert;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import weir.model.Dimension;
import weir.model.Finding;
import weir.model.Severity;
import weir.model.UsageException;
import weir.secrets.Secrets;
import weir.testing.Receiver;
import weir.testing.Snapshots;

class AlertServiceTest {
    private final Snapshots queue = new Snapshots();
    private final List<Alert> heard = new ArrayList<>();
    private final List<String> told = new ArrayList<>();
    private int second;
    private int failing;

    @AutoClose
    private final Receiver receiver = new Receiver();

    @TempDir
    Path folder;

    private AlertSettings settings() {
        return new AlertSettings(folder, "queue");
    }

    private AlertService open() {
        AlertService alerts = new AlertService(
                new AlertSubject("queue", "prod", "<!channel> & \"co\"", null),
                settings(),
                folder.resolve("alerts.db"),
                Secrets.USUAL);
        alerts.listen(news -> {
            heard.addAll(news.alerts());
            told.add(news.text());
        });
        return alerts;
    }

    private void pass(long seconds, AlertService... all) {
        for (long end = second + seconds; second < end; second += 5) {
            queue.completed += 10;
            queue.failed += failing;
            List.of(all).forEach(alerts -> alerts.take(queue.at(second)));
        }
    }

    private void trouble(AlertSignal signal, boolean on) {
        queue.backlog = on && signal == AlertSignal.BACKLOG ? 50_001 : 10;
        queue.oldestWait = on && signal == AlertSignal.HANDOFF_AGE ? 1201 : 100;
        queue.drainSeconds = on && signal == AlertSignal.DRAIN_TIME ? null : 10.0;
        queue.expired = on && signal == AlertSignal.EXPIRED_LEASES ? 1 : 0;
        failing = on && signal == AlertSignal.FAILURE_SHARE ? 9 : 0;
        queue.findings = Stream.of(Finding.What.values())
                .filter(what -> on && what.name().equals(signal.name()))
                .map(what -> finding(what, ""))
                .toList();
        queue.problem = on && signal == AlertSignal.NO_DATA ? "The database is down." : null;
    }

    private static Finding finding(Finding.What what, String queue) {
        return new Finding(
                what,
                Severity.CRITICAL,
                queue.isEmpty() ? Map.of() : Map.of(Dimension.QUEUE, queue),
                Snapshots.START,
                "40 waiting.",
                "",
                "Start a worker.");
    }

    @Test
    void eachPlaceIsRaisedAndClearedByItselfAndNotWhileAWiderFindingHidesIt() {
        Finding billing = finding(Finding.What.UNSERVED, "billing");
        Finding ocr = finding(Finding.What.UNSERVED, "ocr");
        try (AlertService alerts = open()) {
            queue.findings = List.of(billing);
            pass(50, alerts);
            assertThat(told).containsExactly("ALERT Unserved in queue billing: 40 waiting. Start a worker.");
            queue.findings = List.of(billing, ocr);
            pass(50, alerts);
            queue.findings = List.of(ocr);
            pass(70, alerts);
            queue.findings = List.of(finding(Finding.What.STALLED, ""));
            pass(200, alerts);
            assertThat(told.subList(1, told.size()))
                    .containsExactly(
                            "ALERT Unserved in queue ocr: 40 waiting. Start a worker.",
                            "OVER Unserved in queue billing: cleared after 1m 55s.",
                            "ALERT Stalled or stuck: 40 waiting. Start a worker.");
        }
    }

    @Test
    void manyPlacesWithOneCauseAreToldTogether() {
        settings().save(AlertSettings.usualRules(), List.of(Route.slack(receiver.url())));
        try (AlertService alerts = open()) {
            // Five more queues are found every five seconds.
            for (int queues = 5; queues <= 30; queues += 5) {
                queue.findings = IntStream.range(0, queues)
                        .mapToObj(n -> finding(Finding.What.FAILING, "q" + n))
                        .toList();
                pass(5, alerts);
            }
            pass(60, alerts);
            assertThat(alerts.all()).hasSize(30);
            queue.findings = List.of();
            pass(70, alerts);
        }
        assertThat(receiver.texts()).hasSize(3);
        assertThat(told.get(0))
                .startsWith("ALERT Failing in 5 places: queue q0; queue q1;")
                .endsWith("In queue q0: 40 waiting. Start a worker.");
        assertThat(told.get(1)).startsWith("ALERT Failing in 25 places").contains("and 17 more");
        assertThat(told.get(2)).startsWith("OVER Failing in 30 places: cleared in queue q0;");
    }

    @ParameterizedTest
    @EnumSource
    void eachRuleRaisesOnceItsTroubleHasLastedAndDoesNotFlap(AlertSignal signal) {
        AlertRule usual = signal.usual();
        settings()
                .save(
                        List.of(new AlertRule(signal, true, usual.above(), usual.holdSeconds(), usual.clearSeconds())),
                        List.of());
        try (AlertService alerts = open()) {
            trouble(signal, true);
            pass(signal.usual().holdSeconds() - 5, alerts);
            assertThat(heard).isEmpty();
            pass(20, alerts);
            for (int flap = 0; flap < 6; flap++) {
                trouble(signal, flap % 2 == 1);
                pass(30, alerts);
            }
            assertThat(heard).extracting(Alert::signal).containsExactly(signal);

            trouble(signal, false);
            pass(130, alerts);
            assertThat(heard).extracting(Alert::cleared).containsExactly(false, true);
            assertThat(alerts.all()).singleElement().matches(Alert::cleared);
        }
    }

    @Test
    void theUsualRulesStayQuietThroughTheMorningsBurst() {
        try (AlertService alerts = open()) {
            // 10,000 invoices in 40 s, and four workers who finish 12 a second.
            while (second < 1200) {
                queue.backlog = Math.max(0, Math.min(10_000, 250 * second) - 12 * second);
                queue.oldestWait = second;
                queue.findings = queue.backlog == 0
                        ? List.of()
                        : List.of(finding(second < 300 ? Finding.What.FALLING_BEHIND : Finding.What.LATE, ""));
                queue.drainSeconds = second < 50 ? null : queue.backlog / 12.0;
                pass(5, alerts);
            }
            assertThat(heard).isEmpty();
        }
    }

    @Test
    void anOutageNeitherClearsNorRaisesTheOtherRules() {
        try (AlertService alerts = open()) {
            trouble(AlertSignal.BACKLOG, true);
            pass(130, alerts);
            trouble(AlertSignal.NO_DATA, true);
            pass(600, alerts);
            assertThat(alerts.all())
                    .allMatch(Alert::isActive)
                    .extracting(Alert::signal)
                    .containsExactly(AlertSignal.NO_DATA, AlertSignal.BACKLOG);
        }
    }

    @Test
    void aWindowAndARecorderBothHearAndTheWebhookIsToldOnceAlsoAcrossARestart() {
        settings().save(AlertSettings.usualRules(), List.of(Route.slack(" " + receiver.url() + "\n")));
        trouble(AlertSignal.BACKLOG, true);
        try (AlertService window = open();
                AlertService recorder = open()) {
            pass(130, window, recorder);
        }
        assertThat(heard).hasSize(2);
        try (AlertService window = open();
                AlertService recorder = open()) {
            pass(200, window, recorder);
            trouble(AlertSignal.BACKLOG, false);
            pass(70, recorder, window);
        }

        assertThat(receiver.texts())
                .containsExactly(
                        "[&lt;!channel&gt; &amp; \"co\"] ALERT Backlog: 50,001 waiting, the oldest for 1m 40s. The limit is 50,000.",
                        "[&lt;!channel&gt; &amp; \"co\"] OVER Backlog: cleared after 4m 30s.");
    }

    @Test
    void alertsAreSentThoughTheLogAndTheRulesAreDamaged() throws Exception {
        settings().save(AlertSettings.usualRules(), List.of(Route.slack(receiver.url())));
        Files.writeString(folder.resolve("alerts.db"), "not a database ".repeat(100));
        Files.writeString(settings().rulesFile(), "{\"version\": 1, \"rules\": [{\"above\": 5}]}");
        try (AlertService alerts = open()) {
            trouble(AlertSignal.STALLED, true);
            pass(130, alerts);
            assertThat(alerts.all()).hasSize(1);
            assertThat(String.join(" ", alerts.problems())).contains("is damaged", "must name its signal");
        }

        assertThat(receiver.texts()).hasSize(1);
        assertThatThrownBy(() -> settings().save(AlertSettings.usualRules(), List.of()))
                .isInstanceOf(UsageException.class);
        assertThat(settings().rulesFile()).content().contains("\"above\": 5");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.resolve("queue.webhook.json"))))
                .isEqualTo("rw-------");
    }

    @Test
    void aRuleThatOnlySetsItsLimitStaysOnWithItsUsualTimes() throws Exception {
        Files.writeString(settings().rulesFile(), """
        {"version": 1, "rules": [{"signal": "backlog", "above": 5}, {"signal": "stalled", "enabled": false}]}""");

        assertThat(settings().rules())
                .contains(
                        new AlertRule(AlertSignal.BACKLOG, true, 5, 120, 60),
                        new AlertRule(AlertSignal.STALLED, false, 0, 45, 60));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "BACKLOG|50.000|50000",
                "BACKLOG|50 000|50000",
                "FAILURE_SHARE|2,5 %|2.5",
                "HANDOFF_AGE|1H 30min|5400"
            })
    void limitsAreReadAsPeopleTypeThem(AlertSignal signal, String typed, double limit) {
        assertThat(signal.parse(typed)).isEqualTo(limit);
        assertThat(signal.parse(signal.spell(limit))).isEqualTo(limit);
    }
}

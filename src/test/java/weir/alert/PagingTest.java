package weir.alert;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import weir.model.Dimension;
import weir.model.Finding;
import weir.model.Severity;
import weir.secrets.Secrets;
import weir.testing.Receiver;
import weir.testing.Snapshots;

class PagingTest {
    private static final String KEY = "s3cret78901234567890123456789012";
    private static final AlertSubject SUBJECT = new AlertSubject("queue", "prod", "prod: public.tasks", null);
    private static final ConditionFactory SOON =
            await().pollInterval(Duration.ofMillis(10)).atMost(Duration.ofMinutes(1));

    private final Snapshots queue = new Snapshots();
    private int second;

    @AutoClose
    private final Receiver pagerDuty = new Receiver();

    @AutoClose
    private final Receiver other = new Receiver();

    @TempDir
    Path folder;

    private Route pages(String severity, String only) {
        return Route.parse(RouteType.PAGERDUTY, pagerDuty.url(), KEY, severity, only);
    }

    private AlertService open(Route... routes) {
        AlertService alerts = new AlertService(
                SUBJECT, new AlertSettings(folder, "queue"), folder.resolve("alerts.db"), Secrets.USUAL);
        alerts.sendTo(List.of(routes));
        return alerts;
    }

    /** A Weir's whole life. It sends what is due before it ends. */
    private void run(long seconds, Route... routes) {
        try (AlertService alerts = open(routes)) {
            pass(seconds, alerts);
        }
    }

    private void pass(long seconds, AlertService... all) {
        for (long end = second + seconds; second < end; second += 10) {
            List.of(all).forEach(alerts -> alerts.take(queue.at(second)));
        }
    }

    private void unserved(String... queues) {
        queue.findings = Stream.of(queues)
                .map(name -> new Finding(
                        Finding.What.UNSERVED,
                        Severity.CRITICAL,
                        Map.of(Dimension.QUEUE, name),
                        Snapshots.START,
                        "40 waiting.",
                        "",
                        "Start a worker."))
                .toList();
    }

    private List<String> actions() {
        return pagerDuty.values("/event_action");
    }

    @Test
    void pagerDutyGetsEachPlaceByItsKeyOnceFromAWindowAndARecorder() {
        try (AlertService window = open(pages("", ""));
                AlertService recorder = open(pages("", ""))) {
            unserved("billing", "o".repeat(2000));
            pass(60, window, recorder);
            unserved("o".repeat(2000));
            pass(80, recorder, window);
            SOON.until(() -> actions().size() == 3);
        }

        assertThat(actions()).containsExactly("trigger", "trigger", "resolve");
        assertThat(pagerDuty.values("/routing_key")).containsOnly(KEY);
        List<String> keys = pagerDuty.values("/dedup_key");
        assertThat(keys.get(2)).isEqualTo(keys.get(0)).isEqualTo("weir-unserved-1aac1bd7-1a1c-3aa9-9c72-588c6f58fa8b");
        assertThat(keys.get(1)).isNotEqualTo(keys.get(0)).hasSizeLessThan(256);
        assertThat(pagerDuty.values("/payload/summary").get(1)).hasSize(1024);
        assertThat(pagerDuty.bodies().getFirst().path("payload")).hasToString("""
                {"summary":"[prod] Unserved in queue billing: 40 waiting. Start a worker.","source":"prod: public.tasks",\
                "severity":"critical","timestamp":"2027-01-04T09:00:50Z","group":"prod","class":"unserved",\
                "component":"queue billing","custom_details":{"evidence":"40 waiting. Start a worker.","queue":"billing"}}""");
    }

    @Test
    void routesDivideAlertsBySeverityAndPlace() {
        unserved("billing", "ocr");
        queue.backlog = 60_000;
        run(130, pages("critical", "queue billing"), Route.parse(RouteType.SLACK, other.url(), "", "", "queue ocr"));

        assertThat(pagerDuty.values("/payload/component")).containsExactly("queue billing");
        assertThat(other.texts())
                .satisfiesExactly(
                        text -> assertThat(text).contains("ALERT Unserved in queue ocr"),
                        text -> assertThat(text).contains("ALERT Backlog"));
    }

    @Test
    void theJsonWebhookGetsBothEndsOfAnAlert() {
        Route json = Route.parse(RouteType.JSON, other.url(), "", "", "");
        unserved("a \"b\"");
        run(60, json);
        unserved();
        run(70, json);

        assertThat(other.values("/event")).containsExactly("raised", "ended");
        assertThat(other.bodies().getLast())
                .hasToString("""
                {"version":1,"event":"ended","key":"%s","source":"prod: public.tasks","connection":"prod",\
                "rule":"unserved","severity":"critical","title":"Unserved in queue a \\"b\\"",\
                "sentence":"40 waiting. Start a worker.","raised":"2027-01-04T09:00:50Z",\
                "ended":"2027-01-04T09:02:00Z","cleared":true,"place":{"queue":"a \\"b\\""}}""".formatted(other.values("/key").getFirst()));
    }

    @Test
    void whatAReceiverRefusedArrivesInOrderAfterARestartAndNoSecretIsOnDisk() throws Exception {
        pagerDuty.answer(503);
        try (AlertService alerts = open(pages("", ""), Route.slack(other.url()))) {
            unserved("billing");
            pass(60, alerts);
            SOON.until(() -> !alerts.problems().isEmpty());
            assertThat(alerts.problems())
                    .contains("PagerDuty answered 503. Its alerts are kept, and Weir keeps trying.");
            SOON.until(() -> other.texts().size() == 1);
        }
        assertThat(Files.readString(folder.resolve("messages.db"), StandardCharsets.ISO_8859_1))
                .contains("billing")
                .doesNotContain("s3cret");

        try (AlertService alerts = open(pages("", ""))) {
            unserved();
            pass(70, alerts);
            SOON.until(() -> actions().size() == 3 && alerts.unsent() == 0);
            assertThat(alerts.problems()).isEmpty();
        }
        assertThat(actions()).containsExactly("trigger", "trigger", "resolve");
    }

    @Test
    void anAlertThatWasLoggedButNeverToldIsToldByTheNextWeir() {
        unserved("billing");
        run(60);
        run(10, pages("", ""), Route.slack(other.url()));
        run(10, pages("", ""), Route.slack(other.url()));

        assertThat(actions()).containsExactly("trigger");
        assertThat(other.texts()).hasSize(1);
    }

    @Test
    void aRecorderOnAnotherComputerResolvesWhatTheFirstRaised() throws Exception {
        unserved("billing");
        run(60, pages("", ""));
        Files.delete(folder.resolve("messages.db"));
        unserved();
        run(70, pages("", ""));

        assertThat(actions()).containsExactly("trigger", "trigger", "resolve");
        assertThat(pagerDuty.values("/dedup_key"))
                .containsOnly(pagerDuty.values("/dedup_key").getFirst());
    }

    @Test
    void afterALongBreakAnIncidentIsResolvedOnlyOnceItsTroubleIsSeenToBeGone() {
        unserved("billing", "ocr");
        run(60, pages("", ""));
        second += 3600;
        unserved("ocr");
        try (AlertService alerts = open(pages("", "rule unserved"))) {
            queue.problem = "The database is down.";
            pass(600, alerts);
            queue.problem = null;
            pass(240, alerts);
        }

        assertThat(actions()).containsExactly("trigger", "trigger", "trigger", "resolve");
        List<String> keys = pagerDuty.values("/dedup_key");
        assertThat(keys).containsExactly(keys.get(0), keys.get(1), keys.get(1), keys.get(0));
    }

    @Test
    void alertsAreSentThoughTheirFileIsDamaged() throws Exception {
        Files.writeString(folder.resolve("messages.db"), "not a database ".repeat(100));
        unserved("billing");
        try (AlertService alerts = open(pages("", ""))) {
            pass(90, alerts);
            assertThat(alerts.problems()).singleElement().asString().contains("will be lost if Weir stops");
        }
        assertThat(actions()).containsExactly("trigger");
    }

    private Courier sendOne(MessageFile messages) {
        Route route = Route.slack(other.url());
        messages.add(route.receiverId(), "", _ -> List.of(new MessageFile.News("Backlog", "{}", null)));
        Courier courier = new Courier(route, messages, List.of(Duration.ZERO));
        courier.look();
        SOON.until(() -> courier.unsent() == 0);
        return courier;
    }

    @ParameterizedTest
    @CsvSource({"500, 6, ", "429, 6, ", "404, 1, answered 404", "307, 1, does not follow"})
    void aMessageIsTriedAgainOnlyAfterWhatMayPass(int status, int posts, String loss) {
        other.answer(status, status, status, status, status);
        try (MessageFile messages = new MessageFile(null)) {
            Courier courier = sendOne(messages);

            assertThat(other.texts()).hasSize(posts);
            assertThat(courier.isFailing()).isEqualTo(loss != null);
            assertThat(courier.problem().orElse("none")).contains(loss == null ? "none" : loss);
        }
    }

    @Test
    void aReceiverThatAsksForAPauseGetsIt() {
        other.refuseFor(Duration.ofSeconds(1));
        try (MessageFile messages = new MessageFile(null)) {
            sendOne(messages);
        }
        assertThat(other.texts()).hasSize(2);
    }

    @Test
    void slackIsToldHowLateATextIs() {
        Instant written = Instant.now().minus(Duration.ofHours(3));

        assertThat(Payloads.complete(Route.slack(other.url()), Payloads.slack("q", "ALERT."), written))
                .contains("[q] ALERT. This was held up for 3h");
    }

    @Test
    void aTestOfPagerDutyLeavesNoIncidentOpen() {
        assertThat(pages("", "").test("prod")).isEmpty();

        assertThat(actions()).containsExactly("trigger", "resolve");
        assertThat(pagerDuty.bodies().stream()
                        .map(body -> body.path("dedup_key"))
                        .distinct())
                .singleElement()
                .matches(JsonNode::isString);
    }
}

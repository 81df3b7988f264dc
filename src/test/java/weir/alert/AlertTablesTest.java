package weir.alert;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import weir.alert.AlertTables.Merge;
import weir.secrets.Secrets;
import weir.team.StoreKind;
import weir.team.TestTeam;

/** The alerts' part of the contract that both stores keep. */
@ParameterizedClass
@EnumSource(StoreKind.class)
class AlertTablesTest {
    private static final Instant NINE = Instant.parse("2027-01-04T09:00:00Z");

    @AutoClose
    private final AlertLog log;

    AlertTablesTest(StoreKind kind) {
        log = kind == StoreKind.SQLITE
                ? new AlertLog((Path) null, Secrets.USUAL)
                : new AlertLog(TestTeam.shared().newQueue(), Secrets.USUAL);
    }

    private static Instant at(long second) {
        return NINE.plusSeconds(second);
    }

    private static AlertRow row(long raised, long last, String outcome) {
        long nine = NINE.getEpochSecond();
        return new AlertRow(
                0,
                "BACKLOG",
                "",
                nine + raised,
                nine + last,
                "from " + raised,
                outcome.equals("active") ? null : nine + last,
                outcome.equals("cleared"),
                0);
    }

    private List<String> merged(Merge how, AlertRow... rows) {
        log.write(tables -> tables.merge(List.of(rows), how));
        return log.alerts(log.read(AlertTables::rows)).stream()
                .map(alert -> alert.sentence() + ", " + alert.outcome())
                .toList();
    }

    @Test
    void anAlertIsRaisedOnceToldOnceAndAbandonedWhenNobodyConfirmsIt() {
        Alert first = log.raise(AlertSignal.FAILING, "queue it's", NINE, "first");
        assertThat(log.raise(AlertSignal.FAILING, "queue it's", at(5), "second"))
                .isEqualTo(first);
        assertThat(List.of(log.claim(first), log.claim(first))).containsExactly(true, false);
        log.end(log.raise(AlertSignal.BACKLOG, "", at(10), "third").ending(at(20), true), at(20));
        log.refresh(List.of(first), at(60));

        assertThat(log.refresh(List.of(), at(200)))
                .extracting(Alert::sentence, Alert::outcome)
                .containsExactly(tuple("third", "cleared after 10s"), tuple("first", "no longer watched after 1m"));
        assertThat(log.refresh(List.of(), NINE.plus(Duration.ofDays(401)))).isEmpty();
        assertThat(log.problem()).isNull();
    }

    @Test
    void twoRecordsOfOneTroubleBecomeOne() {
        assertThat(merged(Merge.ADD, row(0, 50, "abandoned"), row(60, 90, "active")))
                .hasSize(2);
        assertThat(merged(Merge.ADD, row(2, 55, "cleared")))
                .containsExactly("from 60, active", "from 0, no longer watched after 50s");
        assertThat(merged(Merge.ADOPT, row(1, 100, "active"))).containsExactly("from 1, active");
        assertThat(merged(Merge.UPDATE, row(3, 121, "cleared"), row(130, 130, "active")))
                .containsExactly("from 130, active", "from 1, cleared after 2m");
        assertThat(merged(Merge.ADOPT, row(1, 125, "active")))
                .containsExactly("from 130, active", "from 1, cleared after 2m");
    }

    @Test
    void anAcknowledgementIsOfOneAlertAndASilenceEndsOrIsLifted() {
        Alert first = log.raise(AlertSignal.FAILING, "queue a", NINE, "first");
        Alert other = log.raise(AlertSignal.FAILING, "queue b", NINE, "other");
        Response silence =
                Response.silencing(AlertSignal.FAILING, "queue a", at(5), Duration.ofHours(1), "token=hunter2hunter2");
        log.write(tables -> List.of(Response.acknowledging(first, at(5), " on\nit "), silence)
                .forEach(tables::add));
        Alert again = new Alert(0, first.signal(), first.place(), at(8), "again", null, false);

        Responses responses = log.read(AlertTables::responses);
        assertThat(responses.acknowledgementOf(first).orElseThrow().note()).isEqualTo("on it");
        assertThat(List.of(other, again))
                .allMatch(alert -> responses.acknowledgementOf(alert).isEmpty());
        assertThat(responses.silenceOf(again, at(9)).orElseThrow().note()).doesNotContain("hunter2");
        assertThat(responses.silenceOf(other, at(9))).isEmpty();
        assertThat(responses.silenceOf(again, at(3605))).isEmpty();
        assertThat(responses.silenceOf(first.ending(at(7), true), at(9)))
                .as("its raising was told")
                .isEmpty();
        assertThat(responses.silenceOf(again.ending(at(9), true), at(9))).isPresent();

        log.write(tables -> tables.add(silence.lifting(at(10))));
        assertThat(log.read(AlertTables::responses).silencesAt(at(10))).isEmpty();
    }
}

package weir.action;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.action.rules.ActionType;
import weir.action.write.ActionResult;

class RecordAndUndoTest extends HomeMadeFixture {
    @Test
    void aSecretInTheReasonIsStoredNowhere() throws IOException {
        map("", "", "");
        database.execute("INSERT INTO tasks (id, state) VALUES (1, 'failed')")
                .execute(weir.actions.audit().installScript());

        ActionResult retry = weir.actions.apply(
                weir.preview(ActionType.RETRY, tasks("1")),
                "see postgres://u:SEKr@h and password=SEKs",
                Operator.unattended());

        assertThat(retry.entry().intent().reason()).isEqualTo("see postgres://u:***@h and password=***");
        assertThat(Operator.text(database, "SELECT a::text FROM weir_audit a"))
                .contains("see postgres")
                .doesNotContain("SEK");
        try (Stream<Path> files = Files.walk(home)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                assertThat(Files.readString(file, StandardCharsets.ISO_8859_1)).doesNotContain("SEK");
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"RETRY, failed, CANCEL", "CANCEL, queued, RETRY"})
    void anActionCanBeUndoneWhileAnotherIsReadOnly(ActionType allowed, String state, ActionType barred) {
        map("", WITH_CANCELLED, ", 'actions': {'" + barred.word() + "': {'read_only': 'Not here.'}}");
        database.execute("INSERT INTO tasks (id, state) VALUES (1, '" + state + "')");
        assertThatThrownBy(() -> act(barred, "1")).hasMessage("Not here.");
        assertThat(weir.actions.obstacle()).isEmpty();

        assertThat(weir.undo(weir.act(allowed, tasks("1"))).outcome().describe())
                .isEqualTo("1 job changed");
        assertThat(states()).isEqualTo(state);
    }
}

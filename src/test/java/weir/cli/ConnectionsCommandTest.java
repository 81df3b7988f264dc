package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import weir.db.libpq.Source;
import weir.testing.Cli;
import weir.testing.TestDatabase;

class ConnectionsCommandTest {
    @AutoClose
    private static final TestDatabase DATABASE = TestDatabase.empty().withPipeline();

    private final Source reader = DATABASE.reader();
    private final String url = TestDatabase.url(reader);

    @TempDir
    Path home;

    private JsonNode listed() {
        return Cli.run(home, "connections", "list", "--json").json();
    }

    @Test
    void addsEditsAndRemoves() {
        Cli added = Cli.run(home, "connections", "add", "prod", url, "--production", "--actions", "--color", "Red");
        assertThat(added.out()).contains("Found the queue", "Not encrypted", "password is not saved");
        assertThat(home.resolve("connections.json")).content().doesNotContain(reader.password());
        assertThat(Cli.run(home, "connections").out()).contains("prod", "production, actions enabled, red");

        Cli.run(home, "connections", "edit", "PROD", "--name", "live", "--no-production");
        assertThat(Cli.run(home, "connections").out()).startsWith("live").contains("  actions enabled, red");

        assertThat(Cli.run(home, "connections", "remove", "prod").err()).contains("there are: live");
        assertThat(Cli.run(home, "connections", "remove", "live").exitCode()).isZero();
        assertThat(listed()).isEmpty();
    }

    @Test
    void anEditThatPointsElsewhereTurnsActionsOff() {
        Cli.run(home, "connections", "add", "prod", url, "--actions");
        assertThat(listed().get(0).get("actions").asBoolean()).isTrue();

        Cli.run(home, "connections", "edit", "prod", "--source", TestDatabase.url(DATABASE.reader()));

        assertThat(listed().get(0).get("actions").asBoolean()).isFalse();
    }

    @Test
    void savesOnlyWhatWorksUnlessToldNotToCheck() {
        String wrong = TestDatabase.url(reader.with("dbname", "missing"));

        assertThat(Cli.run(home, "connections", "add", "prod", wrong).exitCode())
                .isEqualTo(1);
        assertThat(listed()).isEmpty();
        assertThat(Cli.run(home, "connections", "add", "prod", wrong, "--no-check")
                        .exitCode())
                .isZero();
        assertThat(Cli.run(home, "connections", "add", "Prod", url).err()).contains("already called");
    }

    @Test
    void anAddressInTheWrongPlaceIsNotEchoedWithItsPassword() {
        Cli status = Cli.run(home, "status", url, "--table", url);

        assertThat(status.exitCode()).isNotZero();
        assertThat(status.err()).isNotBlank().doesNotContain(reader.password());
    }

    @Test
    void statusSaysWhetherTheConnectionIsEncrypted() {
        Cli status = Cli.run(home, "status", url);

        assertThat(status.out()).as(status.err()).contains(reader.describe() + " (Not encrypted)");
    }
}

package weir.db;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;
import weir.db.libpq.Source;
import weir.demo.ControlledServer;
import weir.testing.TestServer;

class ConnectorTest {
    @Test
    void choosesAmongHostsAsLibpqDoes() {
        try (ControlledServer primary = TestServer.start(Map.of());
                ControlledServer standby = primary.startStandby()) {
            String first = primary.superuser().port();
            String second = standby.superuser().port();
            Source both =
                    primary.superuser().with("host", "127.0.0.1,127.0.0.1").with("port", first + "," + second);
            Source reversed = both.with("port", second + "," + first);

            assertThat(portOf(both, "any")).isEqualTo(first);
            assertThat(portOf(both, "standby")).isEqualTo(second);
            assertThat(portOf(both, "read-only")).isEqualTo(second);
            assertThat(portOf(both, "prefer-standby")).isEqualTo(second);
            assertThat(portOf(reversed, "primary")).isEqualTo(first);
            assertThat(portOf(reversed, "read-write")).isEqualTo(first);

            assertThat(portOf(reversed, "prefer-primary")).isEqualTo(first);
            assertThat(portOf(standby.superuser(), "prefer-primary")).isEqualTo(second);

            standby.stop();
            assertThat(portOf(reversed, "prefer-standby")).isEqualTo(first);
            assertThatThrownBy(() -> portOf(reversed, "standby"))
                    .hasMessageContainingAll("None of the 2 hosts", "is not a standby server");
            assertThatThrownBy(() -> portOf(standby.superuser(), "any"))
                    .hasMessageContaining("Nothing accepts connections at 127.0.0.1:" + second);
        }
    }

    @Test
    void passesOptionsOn() {
        assertThat(setting(TestServer.shared().with("options", "-c role=pg_monitor"), "role"))
                .isEqualTo("pg_monitor");
    }

    private static String portOf(Source source, String target) {
        return setting(source.with("target_session_attrs", target), "port");
    }

    private static String setting(Source source, String name) {
        try (Database database = Database.open(source)) {
            return database.read(transaction ->
                    transaction.query("SHOW " + name).mapTo(String.class).one());
        }
    }
}

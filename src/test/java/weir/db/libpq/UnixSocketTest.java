package weir.db.libpq;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import weir.db.Database;
import weir.demo.ControlledServer;
import weir.testing.TestDatabase;
import weir.testing.TestServer;

@DisabledOnOs(OS.WINDOWS)
class UnixSocketTest {
    @TempDir
    Path folder;

    private String connect(String address) {
        LibpqEnvironment environment = new LibpqEnvironment(Map.of("HOME", folder.toString()), folder.toString());
        try (Database database = Database.open(SourceParser.parse(address, environment), environment)) {
            return database.encryption().describe() + ", from "
                    + database.read(transaction -> transaction
                            .query("SELECT coalesce(host(inet_client_addr()), 'here')")
                            .mapTo(String.class)
                            .one());
        }
    }

    @Test
    void connectsAsPsqlDoes() throws IOException {
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));
        try (ControlledServer server = TestServer.start(Map.of())) {
            TestDatabase.on(server.superuser())
                    .execute("CREATE ROLE ann LOGIN PASSWORD 'a'; CREATE ROLE bob LOGIN PASSWORD 'b'");
            Files.writeString(
                    server.dataFolder().resolve("pg_hba.conf"),
                    "local all ann scram-sha-256\nlocal all bob reject\n",
                    StandardOpenOption.APPEND);
            server.restartWithSocketIn(folder);
            Files.setPosixFilePermissions(
                    Files.writeString(folder.resolve(".pgpass"), "localhost:*:*:ann:a\n"),
                    PosixFilePermissions.fromString("rw-------"));
            String port = server.superuser().port();
            String ann = "user=ann dbname=postgres port=" + port;
            String named = ann + " host=" + folder;
            String owner = Files.getOwner(folder.resolve(".s.PGSQL." + port)).getName();

            assertThat(connect(named + " sslmode=verify-full requirepeer=" + owner))
                    .isEqualTo("Unix socket, from here");
            assertThat(connect("postgres://ann@" + folder.toString().replace("/", "%2F") + ":" + port + "/postgres"))
                    .isEqualTo("Unix socket, from here");
            assertThat(connect(ann)).isEqualTo("Unix socket, from here");
            assertThat(connect(ann + " user=bob password=b")).isEqualTo("Not encrypted, from 127.0.0.1");
            assertThatThrownBy(() -> connect(named + " requirepeer=another")).hasMessageContaining("requirepeer");
            assertThatThrownBy(() -> connect(named + " port=1"))
                    .hasMessageContaining("Cannot connect to the socket " + folder + "/.s.PGSQL.1");
        }
    }
}

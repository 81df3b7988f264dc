package weir.testing;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import org.jdbi.v3.core.Jdbi;
import weir.connect.Source;

/** The real PostgreSQL that the tests of one JVM share. */
public final class TestServer {
    private static Source shared;

    private TestServer() {}

    /** The superuser's way into the shared server, which starts on first use. */
    public static synchronized Source shared() {
        if (shared == null) {
            shared = start();
        }
        return shared;
    }

    private static Source start() {
        try {
            EmbeddedPostgres server = EmbeddedPostgres.builder()
                    .setServerConfig("timezone", "America/St_Johns")
                    .start();
            String password = UUID.randomUUID().toString();
            Jdbi.create(server.getPostgresDatabase()).useHandle(handle -> {
                handle.execute("ALTER ROLE postgres PASSWORD '" + password + "'");
                Path rules = Path.of(
                        handle.createQuery("SHOW hba_file").mapTo(String.class).one());
                Files.writeString(rules, "host all all 127.0.0.1/32 scram-sha-256\n");
                handle.execute("SELECT pg_reload_conf()");
            });
            return Source.parse("host=127.0.0.1 user=postgres dbname=postgres port=" + server.getPort())
                    .with("password", password);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}

package weir.connect;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.Map;
import weir.demo.ControlledServer;
import weir.testing.TestDatabase;
import weir.testing.TestServer;

/** A server whose certificate can be changed, with a role for each way in, and users' home folders to go with it. */
public final class TlsServer implements AutoCloseable {
    private final Path folder;
    private final ControlledServer server;
    private String serving = "";

    public TlsServer(Path folder) throws IOException {
        this.folder = folder;
        Certificates certificates = new Certificates(folder);
        for (String home : new String[] {"empty", "trusting", "elsewhere", "holder", "revoking"}) {
            Files.createDirectories(folder.resolve(home + "/.postgresql"));
        }
        certificates.join("trusting/.postgresql/root.crt", "root.crt");
        certificates.join("elsewhere/.postgresql/root.crt", "stranger.crt");
        certificates.join("holder/.postgresql/postgresql.crt", "rsa.crt");
        certificates.join("holder/.postgresql/postgresql.key", "pkcs1.key");
        certificates.join("revoking/.postgresql/root.crt", "root.crt");
        certificates.join("revoking/.postgresql/root.crl", "revoked.crl");
        server = TestServer.start(
                Map.of("ssl_ca_file", folder.resolve("root.crt").toString()));
        TestDatabase.on(server.superuser()).execute("""
                CREATE ROLE anyone LOGIN PASSWORD 'hunter2'; CREATE ROLE secure LOGIN PASSWORD 'hunter2';
                CREATE ROLE plain LOGIN PASSWORD 'hunter2'; CREATE ROLE clear LOGIN PASSWORD 'hunter2';
                CREATE ROLE trusted LOGIN; CREATE ROLE holder LOGIN; CREATE ROLE other LOGIN""");
        Files.writeString(server.dataFolder().resolve("pg_hba.conf"), """
                host      all anyone       127.0.0.1/32 scram-sha-256
                hostnossl all plain        127.0.0.1/32 scram-sha-256
                host      all clear        127.0.0.1/32 password
                host      all trusted      127.0.0.1/32 trust
                """);
    }

    /** Restarts with the named certificate. {@code none} turns TLS off, and {@code old} stops at TLS 1.2. */
    public void serve(String name) throws IOException {
        if (name.equals(serving)) {
            return;
        }
        serving = name;
        server.stop();
        Path files = folder.resolve(name.equals("old") ? "good" : name);
        Files.writeString(
                server.dataFolder().resolve("postgresql.conf"),
                "ssl = %s\nssl_cert_file = '%s.crt'\nssl_key_file = '%s.key'\nssl_max_protocol_version = '%s'\n"
                        .formatted(!name.equals("none"), files, files, name.equals("old") ? "TLSv1.2" : ""),
                StandardOpenOption.APPEND);
        Files.writeString(server.dataFolder().resolve("pg_hba.conf"), """
                hostssl   all secure       127.0.0.1/32 scram-sha-256
                hostssl   all holder,other 127.0.0.1/32 cert
                """, StandardOpenOption.APPEND);
        server.resume();
    }

    /** A whole libpq string, in which {@code @} stands for the folder of certificates. */
    public String address(String settings) {
        return "host=localhost hostaddr=127.0.0.1 dbname=postgres user=anyone password=hunter2 connect_timeout=30 port="
                + server.superuser().port() + " " + settings.replace("@", folder + "/");
    }

    public Map<String, String> variables(String home) {
        Map<String, String> variables = new HashMap<>();
        variables.put("HOME", folder.resolve(home).toString());
        if (home.equals("trusting")) {
            variables.put("SSL_CERT_FILE", folder.resolve("bundle.crt").toString());
        }
        return variables;
    }

    @Override
    public void close() {
        server.close();
    }
}

package weir.connect;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.postgresql.PGProperty;
import org.postgresql.ds.PGSimpleDataSource;
import weir.queue.UsageException;

/** Translates libpq keywords for pgjdbc. The driver never sees the user's URL, since it logs malformed ones whole. */
final class DriverSettings {
    private static final int CONNECT_SECONDS = 5;
    /** Longer than any statement may run, so that only a dead link meets it. */
    private static final int SILENCE_SECONDS = 5;

    private static final List<String> LOCATION = List.of("host", "port", "dbname", "user", "connect_timeout");
    private static final Map<String, PGProperty> PASSED_ON = Map.ofEntries(
            Map.entry(Source.PASSWORD, PGProperty.PASSWORD),
            Map.entry("sslmode", PGProperty.SSL_MODE),
            Map.entry("sslrootcert", PGProperty.SSL_ROOT_CERT),
            Map.entry("sslcert", PGProperty.SSL_CERT),
            Map.entry("sslkey", PGProperty.SSL_KEY),
            Map.entry("sslpassword", PGProperty.SSL_PASSWORD),
            Map.entry("channel_binding", PGProperty.CHANNEL_BINDING));

    private DriverSettings() {}

    static boolean knows(String keyword) {
        return LOCATION.contains(keyword) || PASSED_ON.containsKey(keyword);
    }

    static String keywords() {
        return String.join(", ", LOCATION) + ", " + String.join(", ", new TreeSet<>(PASSED_ON.keySet()));
    }

    static DataSource dataSource(Source source) {
        String[] hosts = source.host().split(",", -1);
        int[] ports = Arrays.stream(source.port().split(",", -1))
                .mapToInt(Integer::parseInt)
                .toArray();
        if (ports.length != 1 && ports.length != hosts.length) {
            throw new UsageException("Give one port for all hosts, or one for each.");
        }
        PGSimpleDataSource driver = new PGSimpleDataSource();
        driver.setServerNames(Arrays.stream(hosts)
                .map(host -> host.contains(":") ? "[" + host + "]" : host)
                .toArray(String[]::new));
        driver.setPortNumbers(IntStream.range(0, hosts.length)
                .map(i -> ports[i % ports.length])
                .toArray());
        driver.setDatabaseName(source.database());
        driver.setUser(source.user());
        PASSED_ON.forEach((keyword, property) -> {
            String value = source.settings().get(keyword);
            if (value != null) {
                driver.setProperty(property, value);
            }
        });
        if ("require".equals(driver.getSslMode()) && hasRootCertificate(source)) {
            // libpq verifies the server in this case, and the driver would not.
            driver.setSslMode("verify-ca");
        }
        int timeout = Integer.parseInt(source.settings().getOrDefault("connect_timeout", "0"));
        driver.setConnectTimeout(timeout == 0 ? CONNECT_SECONDS : timeout);
        driver.setSocketTimeout(SILENCE_SECONDS);
        driver.setTcpKeepAlive(true);
        driver.setApplicationName("weir");
        // Sends the name at start-up; a later SET would leak through PgBouncer to someone else's client.
        driver.setAssumeMinServerVersion("13");
        // Named statements break behind PgBouncer in transaction mode.
        driver.setPrepareThreshold(0);
        // The detail of a server error can quote a customer's row.
        driver.setLogServerErrorDetail(false);
        return driver;
    }

    private static boolean hasRootCertificate(Source source) {
        return source.settings().containsKey("sslrootcert")
                || Files.exists(Path.of(System.getProperty("user.home"), ".postgresql", "root.crt"));
    }
}

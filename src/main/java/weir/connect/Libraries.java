package weir.connect;

import com.zaxxer.hikari.HikariConfig;
import org.postgresql.ds.PGSimpleDataSource;
import org.postgresql.util.PasswordUtil;

/** The first use of Jackson, the pool, the driver and Jdbi is slow, and can be got over with before there is a connection. */
public final class Libraries {
    /** Enough for the JVM to compile the hash, which a login then runs 4,096 times. */
    private static final int SCRAM_ROUNDS = 400;

    private static final String SAMPLE = "{\"connections\": [{\"name\": \"a\", \"source\": \"b\"}]}";

    private Libraries() {}

    public static void load() {
        JsonFiles.MAPPER.readerFor(SavedConnections.Stored.class).readValue(SAMPLE);
        HikariConfig config = new HikariConfig();
        config.setDataSource(new PGSimpleDataSource());
        PasswordUtil.encodeScramSha256("warm-up".toCharArray(), SCRAM_ROUNDS, new byte[16]);
        NamedParameters.over(config.getDataSource());
    }
}

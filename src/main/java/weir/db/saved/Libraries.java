package weir.db.saved;

import com.zaxxer.hikari.HikariConfig;
import org.postgresql.ds.PGSimpleDataSource;
import weir.sql.NamedParameters;
import weir.store.JsonFiles;

/** Loads Jackson, the pool, the driver and Jdbi, whose first use is slow, before there is a connection to wait for. */
public final class Libraries {
    private static final String SAMPLE = "{\"connections\": [{\"name\": \"a\", \"source\": \"b\"}]}";

    private Libraries() {}

    public static void load() {
        JsonFiles.MAPPER.readerFor(SavedConnections.Stored.class).readValue(SAMPLE);
        HikariConfig config = new HikariConfig();
        config.setDataSource(new PGSimpleDataSource());
        NamedParameters.over(config.getDataSource());
    }
}

package weir.connect;

import com.zaxxer.hikari.HikariConfig;
import org.jdbi.v3.core.Jdbi;
import org.postgresql.ds.PGSimpleDataSource;

/** The first use of the pool, the driver and Jdbi is slow, and can be got over with before there is a connection. */
public final class Libraries {
    private Libraries() {}

    public static void load() {
        HikariConfig config = new HikariConfig();
        config.setDataSource(new PGSimpleDataSource());
        Jdbi _ = Jdbi.create(config.getDataSource());
    }
}

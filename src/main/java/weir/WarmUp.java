package weir;

import com.zaxxer.hikari.HikariConfig;
import org.postgresql.ds.PGSimpleDataSource;
import weir.mapping.spec.MappingFiles;
import weir.sql.NamedParameters;

/**
 * Has the libraries that every connection needs set themselves up on a second core, while the first reads the command
 * line. Nothing waits for it, and it touches neither the user's files nor the network.
 */
final class WarmUp {
    private WarmUp() {}

    static void begin() {
        Thread.ofPlatform().name("weir-warm-up").daemon().start(() -> {
            MappingFiles.named(MappingFiles.PRESETS.getFirst());
            HikariConfig config = new HikariConfig();
            config.setDataSource(new PGSimpleDataSource());
            NamedParameters.over(config.getDataSource());
        });
    }
}

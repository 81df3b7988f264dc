package weir;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.nio.file.Path;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.testing.TestDatabase;

class LogSecretsTest {
    @Test
    void aRowThatTheServerQuotesStaysOutOfTheLog(@TempDir Path folder) {
        try (TestDatabase database = TestDatabase.empty().execute("""
                CREATE TABLE jobs (id int CHECK (id > 0), api_key text UNIQUE);
                INSERT INTO jobs VALUES (1, 'hush')""")) {
            Logs logs = new Logs(folder);
            for (String sql : new String[] {"UPDATE jobs SET id = 0", "INSERT INTO jobs SELECT * FROM jobs"}) {
                LogRecord record = new LogRecord(Level.WARNING, "A write failed");
                record.setThrown(catchThrowable(() -> database.execute(sql)));
                logs.publish(record);
            }
            logs.close();
        }
        assertThat(folder.resolve("weir-0-0.log"))
                .content()
                .contains("Failing row contains (***).", "Key (api_key)=(***) already exists")
                .doesNotContain("hush");
    }
}

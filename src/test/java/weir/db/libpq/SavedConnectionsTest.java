package weir.db.libpq;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.db.saved.PasswordSource;
import weir.db.saved.Profile;
import weir.db.saved.ProfileColour;
import weir.db.saved.SavedConnections;
import weir.model.Answers;
import weir.model.UsageException;
import weir.store.AppFolders;

class SavedConnectionsTest {
    private static final Profile PROD = Profile.of(new Source(Map.of(
                    "host", "db", "user", "ann", "dbname", "jobs", "password", "hunter2", "sslpassword", "sesame")))
            .named("Prod");

    private final Map<String, String> variables = new HashMap<>();
    private SavedConnections saved;
    private Path file;

    @TempDir
    Path home;

    @BeforeEach
    void open() {
        variables.putAll(Map.of("HOME", home.toString(), "PGSYSCONFDIR", home.toString()));
        saved = new SavedConnections(AppFolders.in(home), new LibpqEnvironment(variables));
        file = home.resolve("connections.json");
    }

    @Test
    void keepsEverythingButThePasswords() {
        Profile whole = PROD.withSources(PROD.source(), PROD.source().with("host", "primary"))
                .withQueue("app.jobs", "parse-jobs")
                .withNamedQueue("mail")
                .withColour(ProfileColour.TEAL)
                .withPasswordFrom(PasswordSource.KEYCHAIN)
                .withProduction(true)
                .withActions(true);

        saved.save(whole);

        Profile read = saved.resolve(" PROD ");
        assertThat(read.hasSameTarget(whole)).isTrue();
        assertThat(read.withSources(whole.source(), whole.primary())).isEqualTo(whole);
        assertThat(file).content().doesNotContain("hunter2", "sesame");
    }

    @Test
    void opensTheFirstFormatWhole() throws IOException {
        Files.writeString(file, """
                {"version": 1, "connections": [{"name": "prod", "source": "dbname=jobs host=db port=5432 user=ann",
                  "table": "jobs", "actions": true, "production": true}]}""");

        assertThat(saved.all())
                .containsExactly(new Profile(
                        "prod",
                        new Source(Map.of("dbname", "jobs", "host", "db", "port", "5432", "user", "ann")),
                        null,
                        "jobs",
                        null,
                        true,
                        true,
                        ProfileColour.NONE,
                        PasswordSource.PGPASS,
                        null,
                        Answers.NONE,
                        null));
    }

    @Test
    void noVariablePointsASavedConnectionElsewhere() {
        saved.save(PROD);
        saved.save(PROD.named("asks").withPasswordFrom(PasswordSource.ASK));
        variables.putAll(Map.of("PGHOSTADDR", "127.0.0.2", "PGSERVICE", "other", "PGPORT", "1", "PGPASSWORD", "env"));

        assertThat(saved.resolve("prod").hasSameTarget(PROD)).isTrue();
        assertThat(saved.resolve("prod").source().password()).isEqualTo("env");
        assertThat(saved.resolve("asks").source().password()).isNull();
    }

    @Test
    void aChangeTouchesNothingElse() {
        saved.save(PROD);
        saved.save(PROD.named("staging"));
        variables.put("PGSSLMODE", "disable");

        saved.update("prod", profile -> profile.withColour(ProfileColour.RED));
        saved.update("prod", profile -> profile.withActions(true));
        saved.markAsLatest("prod");

        assertThat(saved.all()).extracting(Profile::name).containsExactly("Prod", "staging");
        assertThat(saved.resolve("prod").colour()).isEqualTo(ProfileColour.RED);
        assertThat(file).content().doesNotContain("sslmode");
        assertThatThrownBy(() -> saved.update("prod", profile -> profile.named("Staging")))
                .hasMessageContaining("already called");
        assertThatThrownBy(() -> saved.add(PROD)).hasMessageContaining("already called");
    }

    @Test
    void followsItsServiceAndOutlivesIt() throws IOException {
        Path services = Files.writeString(home.resolve(".pg_service.conf"), "[prod]\nhost=old\nuser=ann\npassword=a\n");
        saved.save(saved.resolve("service=prod dbname=jobs").named("prod"));

        Files.writeString(services, "[prod]\nhost=new\nuser=ann\npassword=b\n");
        assertThat(saved.resolve("prod").source().describe()).isEqualTo("ann@new:5432/jobs");
        assertThat(saved.resolve("prod").source().password()).isEqualTo("b");

        Files.delete(services);
        assertThat(saved.all()).hasSize(1);
        assertThatThrownBy(() -> saved.resolve("prod")).hasMessageContainingAll("\"prod\" cannot be used", "[prod]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            null                                                                  | must be a list
            [null]                                                                | must be a list
            [{"name": null, "source": "host=db"}]                                 | needs a name and a source
            [{"name": " ", "source": "host=db"}]                                  | needs a name and a source
            [{"name": "a", "source": "host=db", "colour": "mauve"}]               | colour must be one of
            [{"name": "a", "source": "host=db", "password": "hunter2"}]           | no such key
            [{"name": "a", "source": "host=a"}, {"name": "A ", "source": "host=b"}] | two connections called
            """)
    void neverReplacesAFileThatItCannotRead(String connections, String message) throws IOException {
        String text = "{\"version\": 1, \"connections\": " + connections + "}";
        Files.writeString(file, text);

        assertThatThrownBy(() -> saved.save(PROD))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("hunter2");
        assertThat(file).hasContent(text);
    }

    @Test
    void twoProcessesLoseNoneOfEachOthersChanges() throws IOException {
        Process other = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Saver.class.getName(),
                        home.toString())
                .redirectErrorStream(true)
                .start();
        assertThat(other.inputReader().readLine()).isEqualTo("ready");

        CompletableFuture<Void> thread = CompletableFuture.runAsync(() -> Saver.save(home, "thread"));
        Saver.save(home, "here");
        thread.join();

        assertThat(other.onExit().join().exitValue()).isZero();
        assertThat(saved.all()).hasSize(3 * Saver.EACH + 1);
    }

    static final class Saver {
        static final int EACH = 20;

        private Saver() {}

        public static void main(String[] args) {
            new SavedConnections(AppFolders.in(Path.of(args[0]))).add(PROD);
            System.out.println("ready");
            save(Path.of(args[0]), "there");
        }

        static void save(Path home, String prefix) {
            for (int i = 0; i < EACH; i++) {
                new SavedConnections(AppFolders.in(home)).add(PROD.named(prefix + i));
            }
        }
    }
}

package weir.demo;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static weir.testing.TestWindow.patiently;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weir.db.libpq.Source;
import weir.model.DatabaseException;
import weir.store.AppFolders;
import weir.testing.TestDatabase;
import weir.testing.TestServer;

@DisabledOnOs(OS.WINDOWS)
class EmbeddedServerTest {
    private static final Path BIN = PostgresBinaries.bundled(TestServer.HOME);

    @TempDir
    Path folder;

    @Test
    void letsInOnlyLoopbackWithThePasswordWhateverTheSettingsSay() throws IOException {
        Path trusting = Files.writeString(folder.resolve("trusting.conf"), "host all all 127.0.0.1/32 trust\n");
        Map<String, String> careless = Map.of(
                "listen_addresses", "localhost",
                "unix_socket_directories", folder.toString(),
                "hba_file", trusting.toString());
        try (ControlledServer server = ControlledServer.start(AppFolders.in(folder), BIN, careless)) {
            Source source = server.superuser();

            assertThat(ask(source, "SHOW listen_addresses")).isEqualTo("127.0.0.1");
            assertThat(ask(source, "SHOW unix_socket_directories")).isEmpty();
            assertThat(ask(source, "SELECT string_agg(DISTINCT auth_method, ',') FROM pg_hba_file_rules"))
                    .isEqualTo("scram-sha-256");
            assertThatThrownBy(() -> TestDatabase.connect(source.with("password", "wrong")))
                    .isInstanceOfSatisfying(
                            SQLException.class,
                            refusal -> assertThat(refusal.getSQLState()).isEqualTo("28P01"));
            assertThatThrownBy(() -> TestDatabase.connect(source.with("password", "")))
                    .hasMessageContaining("password");
            assertThat(Files.getPosixFilePermissions(server.dataFolder().getParent()))
                    .isEqualTo(PosixFilePermissions.fromString("rwx------"));
        }
    }

    @Test
    void aStandbyFollowsARestartedPrimaryAndNoFileOrArgumentHoldsThePassword() throws IOException {
        List<ProcessHandle> processes;
        try (ControlledServer primary =
                ControlledServer.start(AppFolders.in(folder), BIN, Map.of("log_statement", "all"))) {
            Source source = primary.superuser();
            try (ControlledServer standby = primary.startStandby()) {
                assertThat(primary.superuser()).isEqualTo(source);
                Jdbi.create(() -> TestDatabase.connect(source))
                        .useHandle(handle -> handle.execute("CREATE TABLE news ()"));

                patiently().until(() -> ask(standby.superuser(), "SELECT to_regclass('news')") != null);
                assertThat(ask(standby.superuser(), "SELECT pg_is_in_recovery()"))
                        .isEqualTo("t");
                processes = Stream.of(primary, standby)
                        .flatMap(server -> processesOf(server.dataFolder()).stream())
                        .toList();
                assertThat(processes)
                        .noneMatch(process ->
                                process.info().commandLine().orElse("").contains(source.password()));
                primary.stop();
                standby.stop();
                try (Stream<Path> files = Files.walk(folder)) {
                    assertThat(files.filter(Files::isRegularFile))
                            .isNotEmpty()
                            .allSatisfy(file -> assertThat(
                                            Files.readString(file, ISO_8859_1).contains(source.password()))
                                    .isFalse());
                }
                primary.resume();
                processes = processesOf(primary.dataFolder());
            }
        }

        assertThat(processes).noneMatch(EmbeddedServerTest::runs);
        assertThat(servers()).isEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void goesWhenItsJvmIsKilled(boolean forcibly) throws IOException {
        Process jvm = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Owner.class.getName(),
                        folder.toString(),
                        BIN.toString())
                .redirectErrorStream(true)
                .start();
        try {
            assertThat(jvm.inputReader(UTF_8).readLine()).isEqualTo("started");
            List<ProcessHandle> processes = jvm.descendants().toList();
            assertThat(processes).hasSizeGreaterThan(3);

            // Through the handle, since the process would also close the pipe that keeps the JVM waiting.
            assertThat(
                            forcibly
                                    ? jvm.toHandle().destroyForcibly()
                                    : jvm.toHandle().destroy())
                    .isTrue();

            patiently().untilAsserted(() -> {
                assertThat(processes).noneMatch(EmbeddedServerTest::runs);
                assertThat(servers()).isEmptyDirectory();
            });
        } finally {
            jvm.destroyForcibly();
        }
    }

    @Test
    void aFailedStartNamesTheCauseAndClearsUpAlsoAfterEarlierCrashes() throws IOException {
        Files.createDirectories(servers().resolve("jvm999999999-1/data"));

        assertThatThrownBy(() -> EmbeddedServer.start(AppFolders.in(folder), BIN, Map.of("work_mem", "it's plenty")))
                .isInstanceOf(DatabaseException.class)
                .hasMessageContaining("work_mem")
                .hasMessageContaining("it's plenty");
        assertThat(servers()).isEmptyDirectory();
    }

    @Test
    void anUnusableHomeOrBinFolderGetsASentence() throws IOException {
        AppFolders file = AppFolders.in(Files.createFile(folder.resolve("file")));

        assertThatThrownBy(() -> Demo.start(file))
                .isInstanceOf(DatabaseException.class)
                .hasMessageContaining("Set WEIR_HOME");
        assertThatThrownBy(() -> EmbeddedServer.start(AppFolders.in(folder), folder, Map.of()))
                .hasMessageContaining("holds no initdb");
    }

    private Path servers() {
        return AppFolders.in(folder).cache().resolve(ServerFolder.PARENT);
    }

    private static String ask(Source source, String sql) {
        return Jdbi.create(() -> TestDatabase.connect(source))
                .withHandle(
                        handle -> handle.createQuery(sql).mapTo(String.class).one());
    }

    private static List<ProcessHandle> processesOf(Path data) {
        try {
            String pid = Files.readAllLines(data.resolve("postmaster.pid")).getFirst();
            ProcessHandle postmaster = ProcessHandle.of(Long.parseLong(pid)).orElseThrow();
            return Stream.concat(Stream.of(postmaster), postmaster.descendants())
                    .toList();
        } catch (IOException failure) {
            throw new AssertionError(failure);
        }
    }

    /** In a container whose first process reaps nothing, an ended orphan still counts as alive, but has no command. */
    private static boolean runs(ProcessHandle process) {
        return process.isAlive() && process.info().command().isPresent();
    }

    /** Starts a server and never closes it. */
    static final class Owner {
        private Owner() {}

        public static void main(String[] arguments) throws IOException {
            EmbeddedServer.start(AppFolders.in(Path.of(arguments[0])), Path.of(arguments[1]), Map.of());
            System.out.println("started");
            System.in.readAllBytes();
        }
    }
}

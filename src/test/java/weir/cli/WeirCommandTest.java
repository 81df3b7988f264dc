package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.service.OpenRequest;
import weir.store.AppFolders;
import weir.testing.Cli;

class WeirCommandTest {
    @TempDir
    Path home;

    @Test
    void theVersionIsKnownWithoutAJar() {
        assertThat(Cli.run(home, "--version").out()).matches("Weir \\d+\\.\\d+\\.\\d+\\S*\\R");
    }

    @Test
    void aRunSetsUpOnlyTheCommandThatItNames() {
        for (String name : commandsFor("--help")) {
            assertThat(commandsFor(name, "--json")).containsOnly(name);
        }
    }

    @Test
    void helpAndTypingMistakesSeeEveryCommand() {
        Set<String> all = WeirCommand.commandLine(AppFolders.in(home), _ -> {})
                .getSubcommands()
                .keySet();

        assertThat(commandsFor("--help")).contains("status", "retry").isEqualTo(all);
        assertThat(commandsFor("stauts")).isEqualTo(all);
    }

    @Test
    void noArgumentsOpenTheWindowOnTheLastConnection() {
        List<OpenRequest> opened = new ArrayList<>();

        assertThat(WeirCommand.execute(AppFolders.in(home), opened::add)).isZero();
        assertThat(opened).containsExactly(new OpenRequest.Last());
    }

    private Set<String> commandsFor(String... args) {
        return WeirCommand.commandLine(AppFolders.in(home), _ -> {}, args)
                .getSubcommands()
                .keySet();
    }
}

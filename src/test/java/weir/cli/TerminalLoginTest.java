package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import weir.db.libpq.Source;
import weir.db.saved.PasswordSource;
import weir.db.saved.Profile;
import weir.testing.MemoryKeychain;
import weir.testing.TestDatabase;

class TerminalLoginTest {
    @AutoClose
    private static final TestDatabase DATABASE = TestDatabase.empty();

    private final Source role = DATABASE.role();
    private final Profile bare = Profile.of(role.with("password", ""));
    private final Profile kept = bare.withPasswordFrom(PasswordSource.KEYCHAIN);
    private final MemoryKeychain keychain = new MemoryKeychain();
    private final StringWriter err = new StringWriter();

    private TerminalLogin typing(String... answers) {
        Deque<String> left = new ArrayDeque<>(List.of(answers));
        return new TerminalLogin(keychain, _ -> Optional.ofNullable(left.poll()), new PrintWriter(err, true));
    }

    @Test
    void asksUntilThePasswordWorksAndKeepsItNowhere() {
        assertThat(typing("wrong", role.password()).complete(bare).source()).isEqualTo(role);

        assertThat(err.toString()).containsOnlyOnce("refused the password");
        assertThat(keychain.secrets()).isEmpty();
        assertThatThrownBy(() -> typing().complete(bare)).hasMessageContaining("wants a password");
    }

    @Test
    void replacesAStalePasswordInTheKeychainOnceTheNewOneWorks() {
        keychain.keep(role.describe(), "stale");
        assertThatThrownBy(() -> typing("wrong").complete(kept)).hasMessageContaining("refused the password");
        assertThat(keychain.find(role.describe())).hasValue("stale");

        typing(role.password()).complete(kept);

        assertThat(typing().complete(kept).source()).isEqualTo(role);
    }

    @Test
    void saysThatThereIsNoKeychainAndAsks() {
        keychain.vanish();

        assertThat(typing(role.password()).complete(kept).source()).isEqualTo(role);
        assertThat(err.toString()).contains("no keychain", "was not stored");
    }

    @Test
    void keepsAPasswordThatAnotherConnectionUses() {
        keychain.keep(role.describe(), role.password());

        typing().passwords().forget(kept, List.of(kept.named("twin")));
        assertThat(keychain.secrets()).hasSize(1);
        typing().passwords().forget(kept, List.of(bare));
        assertThat(keychain.secrets()).isEmpty();
    }

    @Test
    void cannotAskWithoutATerminal() {
        Profile asking = bare.withPasswordFrom(PasswordSource.ASK);

        assertThat(typing(role.password()).complete(asking).source()).isEqualTo(role);
        assertThatThrownBy(() -> new TerminalLogin(keychain, null, new PrintWriter(err)).complete(asking))
                .hasMessageContaining("asks for its password each time");
    }
}

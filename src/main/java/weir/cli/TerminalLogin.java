package weir.cli;

import java.io.Console;
import java.io.PrintWriter;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import weir.db.libpq.Keyword;
import weir.db.saved.Keychain;
import weir.db.saved.PasswordSource;
import weir.db.saved.Profile;
import weir.db.saved.SavedPasswords;
import weir.model.DatabaseException;
import weir.service.QueueProbe;

/** Finds the secrets that a command needs to connect, and asks for them if there is someone to ask. */
final class TerminalLogin {
    private static final int MAX_QUESTIONS = 4;

    private final SavedPasswords passwords;
    private final @Nullable Function<String, Optional<String>> terminal;
    private final PrintWriter err;

    /** The terminal answers a question, or gives nothing at the end of its input. */
    TerminalLogin(Keychain keychain, @Nullable Function<String, Optional<String>> terminal, PrintWriter err) {
        this.passwords = new SavedPasswords(keychain, err::println);
        this.terminal = terminal;
        this.err = err;
    }

    @SuppressWarnings("SystemConsoleNull") // Since Java 25 it is null again where there is no terminal.
    static TerminalLogin of(PrintWriter err) {
        Console console = System.console();
        return new TerminalLogin(
                Keychain.ofSystem(),
                console == null || !console.isTerminal()
                        ? null
                        : question -> Optional.ofNullable(console.readPassword("%s", question))
                                .map(String::new),
                err);
    }

    SavedPasswords passwords() {
        return passwords;
    }

    /** For a command that connects in its own way, and reports or waits out any other failure. */
    Profile complete(Profile typed) {
        return terminal == null ? passwords.fill(typed) : logIn(typed, TerminalLogin::tryPassword);
    }

    private static Profile tryPassword(Profile profile) {
        try {
            QueueProbe.logIn(profile);
        } catch (DatabaseException failure) {
            if (SavedPasswords.wantedBy(failure).isPresent()) {
                throw failure;
            }
        }
        return profile;
    }

    /** Only the server knows whether it wants a password, so this asks after each refusal, and connects again. */
    <T> T logIn(Profile typed, Function<Profile, T> connect) {
        if (terminal == null) {
            return connect.apply(passwords.fill(typed));
        }
        Profile profile = typed.passwordFrom() == PasswordSource.KEYCHAIN ? passwords.fill(typed) : typed;
        for (int asked = 0; ; asked++) {
            try {
                T connected =
                        connect.apply(profile.passwordFrom() == PasswordSource.ASK ? passwords.fill(profile) : profile);
                if (asked > 0) {
                    passwords.remember(profile);
                }
                return connected;
            } catch (DatabaseException refused) {
                Keyword secret = SavedPasswords.wantedBy(refused).orElse(null);
                if (secret == null || asked == MAX_QUESTIONS) {
                    throw refused;
                }
                if (profile.source().get(secret).isPresent()) {
                    err.println(refused.getMessage());
                }
                String question = secret == Keyword.PASSWORD
                        ? "Password for " + profile.source().describe() + ": "
                        : "Passphrase of the client key: ";
                profile = profile.withSecret(
                        secret,
                        terminal.apply(question)
                                .filter(answer -> !answer.isEmpty())
                                .orElseThrow(() -> refused));
            }
        }
    }
}

package weir.db.saved;

import com.github.javakeyring.BackendNotSupportedException;
import com.github.javakeyring.Keyring;
import com.github.javakeyring.PasswordAccessException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weir.db.saved.Keychain.Unavailable;

/** The macOS Keychain, the Windows Credential Manager, the Secret Service or KWallet, through java-keyring. */
final class SystemKeychain implements Keychain {
    static final SystemKeychain INSTANCE = new SystemKeychain();

    private static final String SERVICE = "Weir";

    /** Kept open, because the library cannot reach D-Bus again once it has closed its connection. */
    private @Nullable Keyring keyring;

    private SystemKeychain() {}

    @Override
    public synchronized Optional<String> find(String account) {
        Keyring open = open();
        try {
            return Optional.ofNullable(open.getPassword(SERVICE, account)).filter(secret -> !secret.isEmpty());
        } catch (PasswordAccessException absent) {
            return Optional.empty();
        } catch (RuntimeException failure) {
            throw refused();
        }
    }

    @Override
    public synchronized void keep(String account, String secret) {
        Keyring open = open();
        try {
            open.setPassword(SERVICE, account, secret);
        } catch (PasswordAccessException | RuntimeException failure) {
            throw refused();
        }
        // Some of the library's failures are silent.
        if (!find(account).equals(Optional.of(secret))) {
            throw refused();
        }
    }

    @Override
    public synchronized void forget(String account) {
        if (find(account).isEmpty()) {
            return;
        }
        try {
            open().deletePassword(SERVICE, account);
        } catch (PasswordAccessException | RuntimeException failure) {
            throw refused();
        }
    }

    private Keyring open() {
        if (keyring == null) {
            try {
                keyring = Keyring.create();
            } catch (BackendNotSupportedException | RuntimeException | LinkageError none) {
                throw new Unavailable("This session has no keychain.");
            }
        }
        return keyring;
    }

    /** The library's own exception is dropped, in case it quotes the secret. */
    private static Unavailable refused() {
        return new Unavailable("The keychain is locked, or refused Weir.");
    }
}

package weir.db.saved;

import java.util.Optional;

/** Stands in front of {@link KeyringLibrary}, since verifying that class already loads the library. */
final class SystemKeychain implements Keychain {
    @Override
    public Optional<String> find(String account) {
        return KeyringLibrary.find(account);
    }

    @Override
    public void keep(String account, String secret) {
        KeyringLibrary.keep(account, secret);
    }

    @Override
    public void forget(String account) {
        KeyringLibrary.forget(account);
    }
}

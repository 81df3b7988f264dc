package weir.testing;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import weir.db.saved.Keychain;

/** Keeps tests out of the keychain of whoever runs them. */
public final class MemoryKeychain implements Keychain {
    private final Map<String, String> secrets = new ConcurrentHashMap<>();
    private volatile boolean absent;

    public void vanish() {
        absent = true;
    }

    public Map<String, String> secrets() {
        if (absent) {
            throw new Unavailable("This session has no keychain.");
        }
        return secrets;
    }

    @Override
    public Optional<String> find(String account) {
        return Optional.ofNullable(secrets().get(account));
    }

    @Override
    public void keep(String account, String secret) {
        secrets().put(account, secret);
    }

    @Override
    public void forget(String account) {
        secrets().remove(account);
    }
}

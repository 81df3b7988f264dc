package weir.db.saved;

import java.util.Optional;

/** A store of secrets that outlives Weir. Any method may block on the user, and may throw {@link Unavailable}. */
public interface Keychain {
    /** There is no keychain, or it refused. The message is a sentence. */
    final class Unavailable extends RuntimeException {
        private static final long serialVersionUID = 1L;

        public Unavailable(String sentence) {
            super(sentence);
        }
    }

    /** The operating system's, which is not opened until it is used. */
    static Keychain ofSystem() {
        return SystemKeychain.INSTANCE;
    }

    Optional<String> find(String account);

    void keep(String account, String secret);

    void forget(String account);
}

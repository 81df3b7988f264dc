package weir.db.tls;

/** A certificate, a key or one of their files cannot be used. The message tells the user why, and what to do. */
public class TlsException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** A client key's passphrase is missing or wrong. */
    public static final class Locked extends TlsException {
        private static final long serialVersionUID = 1L;

        Locked(Object file, String passphrase) {
            super(
                    passphrase.isEmpty()
                            ? "The client key " + file + " is encrypted. Give its passphrase, as sslpassword."
                            : "The passphrase does not open the client key " + file + ". Check it.");
        }
    }

    public TlsException(String sentence) {
        super(sentence);
    }
}

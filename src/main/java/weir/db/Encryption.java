package weir.db;

/**
 * How well a connection is protected.
 *
 * @param protocol such as {@code TLSv1.3}; empty without TLS
 */
public record Encryption(Level level, String protocol) {
    public static final Encryption NONE = new Encryption(Level.NONE, "");

    /** Weakest first. */
    public enum Level {
        NONE,

        SSH,
        UNVERIFIED,
        CA_VERIFIED,
        HOST_VERIFIED,
        SOCKET
    }

    /** Such as {@code TLS 1.3, host verified}. */
    public String describe() {
        String version = protocol.replace("TLSv", "TLS ");
        return switch (level) {
            case NONE -> "Not encrypted";
            case SSH -> "SSH tunnel, no TLS";
            case SOCKET -> "Unix socket";
            case UNVERIFIED -> version + ", unverified";
            case CA_VERIFIED -> version + ", CA verified";
            case HOST_VERIFIED -> version + ", host verified";
        };
    }

    public String explain() {
        return switch (level) {
            case NONE -> "Anyone on the network between here and the server can read and change what is sent.";
            case SSH -> "Encrypted as far as the SSH host, but not from there to the server.";
            case SOCKET -> "The server is on this computer, and nothing crosses a network.";
            case UNVERIFIED ->
                "Encrypted, but the server's certificate was not checked, so another machine could pose as the server."
                        + " sslmode=verify-full checks it.";
            case CA_VERIFIED ->
                "A trusted authority signed the server's certificate, but its host name was not checked."
                        + " sslmode=verify-full checks it.";
            case HOST_VERIFIED -> "A trusted authority signed the server's certificate, and it names this host.";
        };
    }
}

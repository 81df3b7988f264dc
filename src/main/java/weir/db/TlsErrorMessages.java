package weir.db;

import java.io.IOException;
import java.net.SocketTimeoutException;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.SSLException;
import weir.db.libpq.Keyword;
import weir.db.libpq.Source;

/** The messages for a login that failed because of TLS, a client certificate or the authentication method. */
final class TlsErrorMessages {
    private TlsErrorMessages() {}

    static Optional<String> of(
            Source source, SQLException failure, List<Throwable> causes, boolean offeredCertificate) {
        if (causes.stream().anyMatch(SocketTimeoutException.class::isInstance)) {
            return Optional.empty();
        }
        return causes.stream()
                .filter(IOException.class::isInstance)
                .findFirst()
                .map(broken -> ofHandshake(source, broken, offeredCertificate))
                .orElseGet(() -> ofRefusal(source, ErrorMessages.serverText(failure)));
    }

    private static Optional<String> ofHandshake(Source source, Throwable broken, boolean offeredCertificate) {
        String alert = String.valueOf(broken.getMessage());
        if (alert.contains("protocol_version")) {
            return Optional.of(source.address() + " speaks no version of TLS that is allowed here. Weir needs 1.2 or"
                    + " later; check ssl_min_protocol_version and ssl_max_protocol_version.");
        }
        if (offeredCertificate) {
            // The server may hang up before its reason has been read.
            return Optional.of("The server refused the client certificate. Check that it has not expired or been"
                    + " revoked, and that an authority in the server's ssl_ca_file signed it.");
        }
        if (!(broken instanceof SSLException)) {
            return Optional.empty();
        }
        return Optional.of(
                source.says(Keyword.SSLNEGOTIATION, "direct")
                        ? source.address()
                                + " did not take sslnegotiation=direct, which needs PostgreSQL 17. Leave it out."
                        : "The TLS handshake with " + source.address() + " failed: " + alert
                                + ". The server's log may say why.");
    }

    private static Optional<String> ofRefusal(Source source, String text) {
        if (text.contains("does not support SSL")) {
            return Optional.of(source.address() + " does not offer TLS, which sslmode=" + source.sslMode()
                    + " requires. Check the host and port, or turn ssl on in the server.");
        }
        if (text.contains("requires a valid client certificate")) {
            return Optional.of("The server requires a client certificate. Name yours with sslcert and sslkey.");
        }
        if (text.contains("certificate authentication failed")) {
            return Optional.of("The client certificate is not for the role \"" + source.user()
                    + "\". Its common name must be the role's name, or be mapped to it in pg_ident.conf.");
        }
        if (source.sslMode().equals("disable") && text.matches(".*pg_hba.*(no encryption|SSL off)")) {
            return Optional.of("The server does not let \"" + source.user()
                    + "\" in from here without TLS. Set sslmode to verify-full, or at least require.");
        }
        if (text.matches("(?is).*channel binding.*")) {
            return Optional.of("channel_binding=require needs TLS and a SCRAM password, and " + source.address()
                    + " did not use both. Check sslmode and the server's pg_hba.conf.");
        }
        if (text.contains("requireAuth")) {
            return Optional.of(source.address() + " chose a way to log in that require_auth does not allow. Check"
                    + " the server's pg_hba.conf.");
        }
        return Optional.empty();
    }
}

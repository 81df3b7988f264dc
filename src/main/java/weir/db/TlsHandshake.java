package weir.db;

import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.cert.X509CRL;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManager;
import org.jspecify.annotations.Nullable;
import weir.db.Encryption.Level;
import weir.db.libpq.Keyword;
import weir.db.libpq.LibpqEnvironment;
import weir.db.libpq.Source;
import weir.db.tls.CertificateAuthorities;
import weir.db.tls.ClientIdentity;
import weir.db.tls.PemFiles;
import weir.db.tls.ServerTrustManager;
import weir.db.tls.TlsException;

/**
 * Sets up TLS for one login, by libpq's rules. Files are read each time, so that renewed certificates need no restart.
 */
final class TlsHandshake {
    private final Source source;
    private final LibpqEnvironment environment;
    private @Nullable SSLSocket socket;
    private @Nullable ServerTrustManager trustManager;
    private @Nullable ClientIdentity identity;
    private Level level = Level.NONE;

    TlsHandshake(Source source, LibpqEnvironment environment) {
        this.source = source;
        this.environment = environment;
    }

    Socket secure(Socket plain) throws IOException {
        CertificateAuthorities authorities = authorities();
        boolean checksHost = source.sslMode().equals("verify-full");
        Level verified = checksHost ? Level.HOST_VERIFIED : Level.CA_VERIFIED;
        level = authorities == null ? Level.UNVERIFIED : verified;
        trustManager = new ServerTrustManager(authorities, checksHost ? source.host() : null);
        identity = identity();
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(
                    identity == null ? new KeyManager[0] : new KeyManager[] {identity},
                    new TrustManager[] {trustManager},
                    null);
            SSLSocket secured =
                    (SSLSocket) context.getSocketFactory().createSocket(plain, source.host(), plain.getPort(), true);
            SSLParameters parameters = secured.getSSLParameters();
            parameters.setProtocols(protocols());
            if (source.says(Keyword.SSLSNI, "0")) {
                parameters.setServerNames(List.of());
            }
            secured.setSSLParameters(parameters);
            socket = secured;
            return secured;
        } catch (GeneralSecurityException unavailable) {
            throw new SSLException(unavailable);
        }
    }

    /**
     * How the connection ended up protected. Under {@code prefer}, the driver may drop TLS after a finished handshake.
     */
    Encryption outcome() {
        return socket == null || socket.isClosed() || (trustManager != null && trustManager.refused())
                ? Encryption.NONE
                : new Encryption(level, socket.getSession().getProtocol());
    }

    boolean offeredCertificate() {
        return identity != null && identity.wasOffered();
    }

    boolean sentCertificate() {
        return offeredCertificate() && outcome().level() != Level.NONE;
    }

    /**
     * Whether to try again without TLS. libpq does so under {@code prefer} when the certificate fails against the
     * default root file, which may be meant for another server. Weir never does if sslrootcert was set.
     */
    boolean mayBeSkipped() {
        return source.sslMode().equals("prefer")
                && source.get(Keyword.SSLROOTCERT).isEmpty()
                && trustManager != null
                && trustManager.refused();
    }

    private String[] protocols() {
        if (source.says(Keyword.SSL_MIN_PROTOCOL_VERSION, "TLSv1.3")) {
            return new String[] {"TLSv1.3"};
        }
        return source.says(Keyword.SSL_MAX_PROTOCOL_VERSION, "TLSv1.2")
                ? new String[] {"TLSv1.2"}
                : new String[] {"TLSv1.3", "TLSv1.2"};
    }

    /** In any mode, libpq verifies the server if it has a root file. */
    private @Nullable CertificateAuthorities authorities() {
        if (source.says(Keyword.SSLROOTCERT, "system")) {
            return CertificateAuthorities.ofSystem(
                    environment.get("SSL_CERT_FILE").map(Path::of), revocations());
        }
        Optional<Path> roots = file(Keyword.SSLROOTCERT, "root.crt");
        if (roots.isEmpty() && source.sslMode().startsWith("verify")) {
            throw new TlsException("sslmode=" + source.sslMode() + " needs a root certificate, and there is no "
                    + environment.tlsFile("root.crt")
                    + ". Name the file with sslrootcert, or use sslrootcert=system for a public authority.");
        }
        return roots.map(file -> CertificateAuthorities.in(file, revocations())).orElse(null);
    }

    private List<X509CRL> revocations() {
        List<X509CRL> lists = new ArrayList<>();
        Optional<String> folder = source.get(Keyword.SSLCRLDIR);
        folder.ifPresent(named -> lists.addAll(PemFiles.revocationsInFolder(Path.of(named))));
        if (folder.isEmpty() || source.get(Keyword.SSLCRL).isPresent()) {
            file(Keyword.SSLCRL, "root.crl").ifPresent(file -> lists.addAll(PemFiles.revocations(file)));
        }
        return lists;
    }

    private @Nullable ClientIdentity identity() {
        if (source.says(Keyword.SSLCERTMODE, "disable")) {
            return null;
        }
        String passphrase = source.get(Keyword.SSLPASSWORD).orElse("");
        if (source.get(Keyword.SSLKEY).orElse("").matches("(?i).*\\.(p12|pfx)")) {
            return ClientIdentity.ofBundle(file(Keyword.SSLKEY, "").orElseThrow(), passphrase);
        }
        Path certificate = file(Keyword.SSLCERT, "postgresql.crt").orElse(null);
        if (certificate == null) {
            return null;
        }
        Path key = file(Keyword.SSLKEY, "postgresql.key")
                .orElseThrow(() -> new TlsException("The client certificate " + certificate + " has no key at "
                        + environment.tlsFile("postgresql.key") + ". Name its key with sslkey."));
        return ClientIdentity.of(certificate, key, passphrase);
    }

    /**
     * The file that a keyword names, or its default if that exists. libpq ignores a named file that is missing, so a
     * typing mistake turns a check off. Weir refuses it.
     */
    private Optional<Path> file(Keyword keyword, String defaultName) {
        Optional<Path> named = source.get(keyword).map(Path::of);
        if (named.isPresent() && !Files.exists(named.get())) {
            throw new TlsException(keyword + " names " + named.get() + ", which does not exist. Check the path.");
        }
        return named.or(() -> Optional.of(environment.tlsFile(defaultName)).filter(Files::exists));
    }
}

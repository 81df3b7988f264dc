package weir.db.tls;

import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertPathBuilder;
import java.security.cert.CertPathValidator;
import java.security.cert.CertStore;
import java.security.cert.CertificateFactory;
import java.security.cert.CollectionCertStoreParameters;
import java.security.cert.PKIXBuilderParameters;
import java.security.cert.PKIXCertPathBuilderResult;
import java.security.cert.TrustAnchor;
import java.security.cert.X509CRL;
import java.security.cert.X509CertSelector;
import java.security.cert.X509Certificate;
import java.security.interfaces.RSAPublicKey;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;

/**
 * Verifies a server's certificate chain against trusted authorities, by libpq's rules. The JDK would trust any listed
 * certificate, expired or not. OpenSSL, and so libpq, requires a chain that ends at a self-signed root, and checks the
 * root's own dates and constraints.
 */
public record CertificateAuthorities(String origin, List<X509Certificate> trusted, List<X509CRL> revocations) {
    private static final String SERVER_AUTHENTICATION = "1.3.6.1.5.5.7.3.1";
    private static final int MIN_RSA_BITS = 2048;
    private static final List<String> SYSTEM_BUNDLES = List.of(
            "/etc/ssl/certs/ca-certificates.crt",
            "/etc/pki/tls/certs/ca-bundle.crt",
            "/etc/ssl/ca-bundle.pem",
            "/etc/ssl/cert.pem");

    public static CertificateAuthorities in(Path file, List<X509CRL> revocations) {
        return new CertificateAuthorities(file.toString(), PemFiles.certificates(file), revocations);
    }

    /** The bundle that OpenSSL would read, or the JDK's own authorities where the system keeps none. */
    public static CertificateAuthorities ofSystem(Optional<Path> chosen, List<X509CRL> revocations) {
        return new CertificateAuthorities(
                "the system's store",
                chosen.or(() -> SYSTEM_BUNDLES.stream()
                                .map(Path::of)
                                .filter(Files::exists)
                                .findFirst())
                        .map(PemFiles::certificates)
                        .orElseGet(CertificateAuthorities::ofJdk),
                revocations);
    }

    private static List<X509Certificate> ofJdk() {
        try {
            TrustManagerFactory factory = TrustManagerFactory.getInstance("PKIX");
            factory.init((KeyStore) null);
            return List.of(((X509TrustManager) factory.getTrustManagers()[0]).getAcceptedIssuers());
        } catch (GeneralSecurityException unreadable) {
            throw new TlsException("The system's authorities cannot be read. Name a root file with sslrootcert.");
        }
    }

    void verify(List<X509Certificate> sent) {
        X509Certificate server = sent.getFirst();
        requireCurrent(server, "The server's certificate");
        List<X509Certificate> roots =
                trusted.stream().filter(CertificateAuthorities::isRoot).toList();
        if (roots.isEmpty()) {
            throw new TlsException(origin + " holds no root certificate, only ones that another authority signed. Add"
                    + " the root that the chain ends at.");
        }
        try {
            PKIXBuilderParameters parameters = parameters(sent, roots);
            List<X509Certificate> path = path(parameters, sent);
            requireValidForServer(path);
            // With the root as part of the path, its own constraints apply.
            validate(path, parameters);
            if (!revocations.isEmpty()) {
                requireUnrevoked(path, parameters);
            }
        } catch (GeneralSecurityException invalid) {
            throw new TlsException("The server's certificate chain is not valid: " + invalid.getMessage()
                    + ". Ask the server's owner to mend it.");
        }
    }

    private PKIXBuilderParameters parameters(List<X509Certificate> sent, List<X509Certificate> roots)
            throws GeneralSecurityException {
        X509CertSelector target = new X509CertSelector();
        target.setCertificate(sent.getFirst());
        // A file often holds both a renewed root and its expired version. Only the renewed one is used then.
        Set<TrustAnchor> anchors = roots.stream()
                .filter(root -> isCurrent(root)
                        || roots.stream()
                                .noneMatch(other -> isCurrent(other)
                                        && other.getSubjectX500Principal().equals(root.getSubjectX500Principal())))
                .map(root -> new TrustAnchor(root, null))
                .collect(Collectors.toSet());
        PKIXBuilderParameters parameters = new PKIXBuilderParameters(anchors, target);
        List<Object> candidates = new ArrayList<>(sent);
        candidates.addAll(trusted);
        candidates.addAll(revocations);
        parameters.addCertStore(CertStore.getInstance("Collection", new CollectionCertStoreParameters(candidates)));
        parameters.setRevocationEnabled(false);
        return parameters;
    }

    /** From the server's certificate to the root, both included. */
    private List<X509Certificate> path(PKIXBuilderParameters parameters, List<X509Certificate> sent) {
        try {
            PKIXCertPathBuilderResult built = (PKIXCertPathBuilderResult)
                    CertPathBuilder.getInstance("PKIX").build(parameters);
            return Stream.concat(
                            built.getCertPath().getCertificates().stream().map(X509Certificate.class::cast),
                            Stream.of(built.getTrustAnchor().getTrustedCert()))
                    .distinct()
                    .toList();
        } catch (GeneralSecurityException noPath) {
            sent.forEach(CertificateAuthorities::requireCurrentAuthority);
            throw new TlsException("The server's certificate was issued by \""
                    + sent.getLast().getIssuerX500Principal() + "\", which " + origin
                    + " does not vouch for. Set sslrootcert to the certificate of that authority.");
        }
    }

    private static void requireValidForServer(List<X509Certificate> path) throws GeneralSecurityException {
        for (X509Certificate certificate : path) {
            requireCurrentAuthority(certificate);
            List<String> purposes = certificate.getExtendedKeyUsage();
            if (purposes != null && !purposes.contains(SERVER_AUTHENTICATION)) {
                throw new TlsException("The certificate of \"" + certificate.getSubjectX500Principal()
                        + "\" is not meant for servers. Ask the server's owner for one with serverAuth.");
            }
            if ((certificate.getPublicKey() instanceof RSAPublicKey rsa
                            && rsa.getModulus().bitLength() < MIN_RSA_BITS)
                    || (!isRoot(certificate) && certificate.getSigAlgName().startsWith("SHA1"))) {
                throw new TlsException(
                        "The certificate of \"" + certificate.getSubjectX500Principal() + "\" is too weak to"
                                + " trust: it has a short RSA key or a SHA-1 signature. Ask the server's owner to renew it.");
            }
        }
    }

    private void requireUnrevoked(List<X509Certificate> path, PKIXBuilderParameters parameters) {
        for (X509Certificate certificate : path) {
            if (revocations.stream().anyMatch(list -> list.isRevoked(certificate))) {
                throw new TlsException("The certificate of \"" + certificate.getSubjectX500Principal()
                        + "\" has been revoked. Do not use this server until its owner replaces it.");
            }
        }
        parameters.setRevocationEnabled(true);
        try {
            validate(path.subList(0, Math.max(1, path.size() - 1)), parameters);
        } catch (GeneralSecurityException uncovered) {
            throw new TlsException("The revocation lists are out of date, or lack one of the server's authorities."
                    + " Put a current list from each of them in sslcrl.");
        }
    }

    private static void validate(List<X509Certificate> path, PKIXBuilderParameters parameters)
            throws GeneralSecurityException {
        CertPathValidator.getInstance("PKIX")
                .validate(CertificateFactory.getInstance("X.509").generateCertPath(path), parameters);
    }

    private static boolean isRoot(X509Certificate certificate) {
        return certificate.getSubjectX500Principal().equals(certificate.getIssuerX500Principal());
    }

    private static boolean isCurrent(X509Certificate certificate) {
        Instant now = Instant.now();
        return !now.isBefore(certificate.getNotBefore().toInstant())
                && !now.isAfter(certificate.getNotAfter().toInstant());
    }

    private static void requireCurrentAuthority(X509Certificate certificate) {
        requireCurrent(
                certificate, "The certificate of the authority \"" + certificate.getSubjectX500Principal() + "\"");
    }

    private static void requireCurrent(X509Certificate certificate, String subject) {
        if (isCurrent(certificate)) {
            return;
        }
        Instant end = certificate.getNotAfter().toInstant();
        throw new TlsException(
                end.isBefore(Instant.now())
                        ? subject + " expired on " + LocalDate.ofInstant(end, ZoneOffset.UTC)
                                + ". It has to be renewed."
                        : subject + " is not valid before "
                                + certificate.getNotBefore().toInstant() + ". Check this computer's clock.");
    }
}

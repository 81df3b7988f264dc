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
 * The certificates that may vouch for a server. The JDK would trust any of them outright, expired or not; OpenSSL, and
 * so libpq, wants a chain that ends at a self-signed root and holds the root to its own dates and limits.
 */
public final class CertificateAuthorities {
    private static final String SERVER_AUTHENTICATION = "1.3.6.1.5.5.7.3.1";
    private static final int MIN_RSA_BITS = 2048;
    private static final List<String> SYSTEM_BUNDLES = List.of(
            "/etc/ssl/certs/ca-certificates.crt",
            "/etc/pki/tls/certs/ca-bundle.crt",
            "/etc/ssl/ca-bundle.pem",
            "/etc/ssl/cert.pem");

    private final String origin;
    private final List<X509Certificate> known;
    private final List<X509CRL> revocations;

    private CertificateAuthorities(String origin, List<X509Certificate> known, List<X509CRL> revocations) {
        this.origin = origin;
        this.known = known;
        this.revocations = revocations;
    }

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
                known.stream().filter(CertificateAuthorities::isRoot).toList();
        if (roots.isEmpty()) {
            throw new TlsException(origin + " holds no root certificate, only ones that another authority signed. Add"
                    + " the root that the chain ends at.");
        }
        try {
            PKIXBuilderParameters rules = rules(sent, roots);
            List<X509Certificate> path = path(rules, sent);
            requireSound(path);
            // With the root as part of the path, its own constraints apply.
            validate(path, rules);
            if (!revocations.isEmpty()) {
                requireUnrevoked(path, rules);
            }
        } catch (GeneralSecurityException invalid) {
            throw new TlsException("The server's certificate chain is not valid: " + invalid.getMessage()
                    + ". Ask the server's owner to mend it.");
        }
    }

    private PKIXBuilderParameters rules(List<X509Certificate> sent, List<X509Certificate> roots)
            throws GeneralSecurityException {
        X509CertSelector target = new X509CertSelector();
        target.setCertificate(sent.getFirst());
        // A renewed root often sits beside its expired self.
        Set<TrustAnchor> anchors = roots.stream()
                .filter(root -> isCurrent(root)
                        || roots.stream()
                                .noneMatch(other -> isCurrent(other)
                                        && other.getSubjectX500Principal().equals(root.getSubjectX500Principal())))
                .map(root -> new TrustAnchor(root, null))
                .collect(Collectors.toSet());
        PKIXBuilderParameters rules = new PKIXBuilderParameters(anchors, target);
        List<Object> material = new ArrayList<>(sent);
        material.addAll(known);
        material.addAll(revocations);
        rules.addCertStore(CertStore.getInstance("Collection", new CollectionCertStoreParameters(material)));
        rules.setRevocationEnabled(false);
        return rules;
    }

    /** From the server's certificate to the root, both included. */
    private List<X509Certificate> path(PKIXBuilderParameters rules, List<X509Certificate> sent) {
        try {
            PKIXCertPathBuilderResult built = (PKIXCertPathBuilderResult)
                    CertPathBuilder.getInstance("PKIX").build(rules);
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

    private static void requireSound(List<X509Certificate> path) throws GeneralSecurityException {
        for (X509Certificate link : path) {
            requireCurrentAuthority(link);
            List<String> purposes = link.getExtendedKeyUsage();
            if (purposes != null && !purposes.contains(SERVER_AUTHENTICATION)) {
                throw new TlsException("The certificate of \"" + link.getSubjectX500Principal()
                        + "\" is not meant for servers. Ask the server's owner for one with serverAuth.");
            }
            if ((link.getPublicKey() instanceof RSAPublicKey rsa
                            && rsa.getModulus().bitLength() < MIN_RSA_BITS)
                    || (!isRoot(link) && link.getSigAlgName().startsWith("SHA1"))) {
                throw new TlsException("The certificate of \"" + link.getSubjectX500Principal() + "\" is too weak to"
                        + " trust: it has a short RSA key or a SHA-1 signature. Ask the server's owner to renew it.");
            }
        }
    }

    private void requireUnrevoked(List<X509Certificate> path, PKIXBuilderParameters rules) {
        for (X509Certificate link : path) {
            if (revocations.stream().anyMatch(list -> list.isRevoked(link))) {
                throw new TlsException("The certificate of \"" + link.getSubjectX500Principal()
                        + "\" has been revoked. Do not use this server until its owner replaces it.");
            }
        }
        rules.setRevocationEnabled(true);
        try {
            validate(path.subList(0, Math.max(1, path.size() - 1)), rules);
        } catch (GeneralSecurityException uncovered) {
            throw new TlsException("The revocation lists are out of date, or lack one of the server's authorities."
                    + " Put a current list from each of them in sslcrl.");
        }
    }

    private static void validate(List<X509Certificate> path, PKIXBuilderParameters rules)
            throws GeneralSecurityException {
        CertPathValidator.getInstance("PKIX")
                .validate(CertificateFactory.getInstance("X.509").generateCertPath(path), rules);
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

    private static void requireCurrent(X509Certificate certificate, String whose) {
        if (isCurrent(certificate)) {
            return;
        }
        Instant end = certificate.getNotAfter().toInstant();
        throw new TlsException(
                end.isBefore(Instant.now())
                        ? whose + " expired on " + LocalDate.ofInstant(end, ZoneOffset.UTC) + ". It has to be renewed."
                        : whose + " is not valid before "
                                + certificate.getNotBefore().toInstant() + ". Check this computer's clock.");
    }
}

package weir.db.tls;

import java.net.InetAddress;
import java.security.cert.CertificateParsingException;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import javax.naming.InvalidNameException;
import javax.naming.ldap.LdapName;

/** Matches a host against a certificate by libpq's rules, which differ from both the JDK's and the driver's. */
final class HostNameCheck {
    private static final Integer DNS_NAME = 2;
    private static final Integer IP_ADDRESS = 7;

    private HostNameCheck() {}

    static void verify(X509Certificate certificate, String host) throws CertificateParsingException {
        Collection<List<?>> alternatives =
                Objects.requireNonNullElse(certificate.getSubjectAlternativeNames(), List.of());
        List<String> names = new ArrayList<>(ofKind(alternatives, DNS_NAME));
        List<String> addresses = ofKind(alternatives, IP_ADDRESS);
        Optional<InetAddress> address = address(host);
        // The common name counts only where no alternative name is of the host's kind.
        if ((address.isPresent() ? addresses : names).isEmpty()) {
            commonName(certificate).ifPresent(names::add);
        }
        if (names.stream().anyMatch(name -> matches(name, host))
                || (address.isPresent()
                        && addresses.stream().map(HostNameCheck::address).anyMatch(address::equals))) {
            return;
        }
        names.addAll(addresses);
        throw new TlsException("The server's certificate is for "
                + (names.isEmpty()
                        ? "no host"
                        : String.join(", ", names.stream().distinct().limit(5).toList()))
                + ", not " + host + ". Connect by a name that it lists; through a tunnel, give that name as host and"
                + " the tunnel's address as hostaddr.");
    }

    /** A wildcard stands for exactly one label, the first. */
    private static boolean matches(String name, String host) {
        int dot = host.indexOf('.');
        return name.equalsIgnoreCase(host) || (dot > 0 && name.equalsIgnoreCase("*" + host.substring(dot)));
    }

    private static List<String> ofKind(Collection<List<?>> alternatives, Integer kind) {
        return alternatives.stream()
                .filter(name -> kind.equals(name.get(0)))
                .map(name -> String.valueOf(name.get(1)))
                .toList();
    }

    private static Optional<InetAddress> address(String text) {
        try {
            return Optional.of(InetAddress.ofLiteral(text));
        } catch (IllegalArgumentException aName) {
            return Optional.empty();
        }
    }

    private static Optional<String> commonName(X509Certificate certificate) throws CertificateParsingException {
        try {
            return new LdapName(certificate.getSubjectX500Principal().getName())
                    .getRdns().stream()
                            .filter(part -> part.getType().equalsIgnoreCase("CN"))
                            .map(part -> part.getValue().toString())
                            .findFirst();
        } catch (InvalidNameException malformed) {
            throw new CertificateParsingException(malformed);
        }
    }
}

package weir.http;

import java.math.BigInteger;
import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import weir.model.UsageException;

/** Chooses a URL's proxy from {@code https_proxy}, {@code http_proxy}, {@code all_proxy} and {@code no_proxy}. */
public record Proxies(Map<String, String> environment) {
    private static final String LOOPBACK = "localhost,127.0.0.0/8,::1";

    /** As curl takes it. */
    private static final int USUAL_PORT = 1080;

    /** @throws UsageException if the variable that applies does not name an HTTP proxy */
    Optional<URI> of(URI url) {
        String exempt = LOOPBACK + "," + isSet("no_proxy").map(environment::get).orElse("");
        if (Stream.of(exempt.toLowerCase(Locale.ROOT).split("[,\\s]+")).anyMatch(entry -> exempts(entry, url))) {
            return Optional.empty();
        }
        return isSet(url.getScheme().toLowerCase(Locale.ROOT) + "_proxy")
                .or(() -> isSet("all_proxy"))
                .map(variable -> parse(variable, environment.getOrDefault(variable, "")));
    }

    /** The variable's name, in whichever case it is set. */
    private Optional<String> isSet(String variable) {
        return Stream.of(variable, variable.toUpperCase(Locale.ROOT))
                .filter(name -> !environment.getOrDefault(name, "").isBlank())
                .findFirst();
    }

    private static URI parse(String variable, String typed) {
        UsageException wrong = new UsageException(variable + " must name an HTTP proxy, as http://HOST:PORT or"
                + " http://USER:PASSWORD@HOST:PORT. Weir uses neither SOCKS nor TLS to a proxy.");
        try {
            URI proxy = new URI((typed.contains("://") ? "" : "http://") + typed.strip());
            if (!"http".equalsIgnoreCase(proxy.getScheme()) || proxy.getHost() == null || proxy.getPort() > 0xffff) {
                throw wrong;
            }
            return proxy.getPort() < 0 ? new URI("http://" + proxy.getRawAuthority() + ":" + USUAL_PORT) : proxy;
        } catch (URISyntaxException quotesThePassword) {
            throw wrong;
        }
    }

    /** An entry is "*", a domain with its subdomains, an address or a network. A name or address may have a port. */
    private static boolean exempts(String entry, URI url) {
        String host = url.getHost().toLowerCase(Locale.ROOT).replaceFirst("\\.$", "");
        int port = url.getPort() >= 0 ? url.getPort() : url.getScheme().equalsIgnoreCase("https") ? 443 : 80;
        String name = entry.replaceFirst("^([^:]*|\\[.*]):" + port + "$", "$1").replaceAll("^\\*?\\.|\\.$", "");
        if (name.equals("*")) {
            return true;
        }
        Optional<byte[]> address = literal(host);
        return address.isPresent()
                ? isInNetwork(address.get(), name)
                : !name.isEmpty() && ("." + host).endsWith("." + name);
    }

    private static boolean isInNetwork(byte[] address, String network) {
        String[] parts = network.split("/(?=\\d{1,3}$)", 2);
        int hostBits = parts.length == 1 ? 0 : Math.max(0, address.length * 8 - Integer.parseInt(parts[1]));
        return literal(parts[0])
                .filter(first -> first.length == address.length
                        && new BigInteger(1, first)
                                        .xor(new BigInteger(1, address))
                                        .bitLength()
                                <= hostBits)
                .isPresent();
    }

    private static Optional<byte[]> literal(String host) {
        try {
            return Optional.of(InetAddress.ofLiteral(host).getAddress());
        } catch (IllegalArgumentException aName) {
            return Optional.empty();
        }
    }
}

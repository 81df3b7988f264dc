package weir.connect.tls;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509CRL;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One block of a PEM file. Such a file may mix keys, certificates and comments, which the JDK's readers do not take.
 *
 * @param label such as {@code RSA PRIVATE KEY}; empty for a binary file
 * @param headers the lines that say how an old-style key is encrypted
 */
public record Pem(String label, String headers, Der content) {
    private static final long LARGEST_BYTES = 32 << 20;
    private static final Pattern BLOCK =
            Pattern.compile("-----BEGIN ([A-Z0-9 ]++)-----\\s*+((?:[\\w-]++:.*+\\s*+)*+)([A-Za-z0-9+/=\\s]*+)-----END");

    private interface Decoder<T> {
        T decode(CertificateFactory factory, ByteArrayInputStream bytes) throws GeneralSecurityException;
    }

    /** The blocks whose label ends so, or the whole of a binary file. */
    static List<Pem> read(Path file, String labelEnd) {
        byte[] bytes = bytes(file);
        String text = new String(bytes, StandardCharsets.ISO_8859_1);
        if (!text.contains("-----BEGIN")) {
            return List.of(new Pem("", "", new Der(bytes)));
        }
        return BLOCK.matcher(text)
                .results()
                .filter(block -> block.group(1).endsWith(labelEnd))
                .map(block -> new Pem(
                        block.group(1),
                        block.group(2),
                        new Der(Base64.getMimeDecoder().decode(block.group(3)))))
                .toList();
    }

    static byte[] bytes(Path file) {
        try {
            if (!Files.isRegularFile(file) || Files.size(file) > LARGEST_BYTES) {
                throw new TlsException(file + " is not a file of at most 32 MB. Check the path.");
            }
            return Files.readAllBytes(file);
        } catch (IOException unreadable) {
            throw new TlsException("Cannot read " + file + ": " + unreadable + ".");
        }
    }

    static List<X509Certificate> certificates(Path file) {
        return decode(file, "CERTIFICATE", "certificate", (factory, bytes) ->
                (X509Certificate) factory.generateCertificate(bytes));
    }

    public static List<X509CRL> revocations(Path file) {
        return decode(file, "CRL", "revocation list", (factory, bytes) -> (X509CRL) factory.generateCRL(bytes));
    }

    /** The lists in a folder that {@code openssl rehash} has prepared. */
    public static List<X509CRL> revocationsInFolder(Path folder) {
        try (Stream<Path> files = Files.list(folder)) {
            List<X509CRL> lists = files.filter(file -> file.toString().matches(".*\\.r\\d+"))
                    .flatMap(file -> revocations(file).stream())
                    .toList();
            if (lists.isEmpty()) {
                throw new TlsException(folder + " holds no revocation list. Run openssl rehash on it.");
            }
            return lists;
        } catch (IOException unreadable) {
            throw new TlsException("Cannot read the folder " + folder + ", which sslcrldir names. Check the path.");
        }
    }

    private static <T> List<T> decode(Path file, String labelEnd, String what, Decoder<T> decoder) {
        List<T> decoded = new ArrayList<>();
        try {
            CertificateFactory factory = CertificateFactory.getInstance("X.509");
            for (Pem block : read(file, labelEnd)) {
                decoded.add(decoder.decode(
                        factory, new ByteArrayInputStream(block.content().bytes())));
            }
        } catch (GeneralSecurityException | IllegalArgumentException damaged) {
            decoded.clear();
        }
        if (decoded.isEmpty()) {
            throw new TlsException(file + " holds no " + what + " that can be read. Check that it is whole PEM text.");
        }
        return decoded;
    }
}

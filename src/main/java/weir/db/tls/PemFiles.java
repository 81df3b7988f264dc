package weir.db.tls;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509CRL;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.bouncycastle.util.encoders.DecoderException;
import org.bouncycastle.util.io.pem.PemObject;
import org.bouncycastle.util.io.pem.PemReader;

/** Reads certificates and revocation lists from PEM files that may mix them with keys and comments, or from DER files. */
public final class PemFiles {
    private static final long MAX_BYTES = 32 << 20;

    private interface Decoder<T> {
        T decode(CertificateFactory factory, ByteArrayInputStream bytes) throws GeneralSecurityException;
    }

    private PemFiles() {}

    /** The PEM blocks whose label ends with that text. A DER file is one block, with an empty label. */
    static List<PemObject> blocks(Path file, String labelEnd) throws IOException {
        byte[] bytes = bytes(file);
        String text = new String(bytes, StandardCharsets.ISO_8859_1);
        if (!text.contains("-----BEGIN")) {
            return List.of(new PemObject("", bytes));
        }
        // The reader wants each marker at the start of a line, and pasted text may be indented or have a BOM.
        PemReader reader =
                new PemReader(new StringReader(text.replaceAll("-----(BEGIN|END) [A-Z0-9 ]+-----", "\n$0\n")));
        List<PemObject> blocks = new ArrayList<>();
        for (PemObject block = reader.readPemObject(); block != null; block = reader.readPemObject()) {
            if (block.getType().endsWith(labelEnd)) {
                blocks.add(block);
            }
        }
        return blocks;
    }

    static byte[] bytes(Path file) {
        try {
            if (!Files.isRegularFile(file) || Files.size(file) > MAX_BYTES) {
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
            for (PemObject block : blocks(file, labelEnd)) {
                decoded.add(decoder.decode(factory, new ByteArrayInputStream(block.getContent())));
            }
        } catch (GeneralSecurityException | IOException | DecoderException damaged) {
            decoded.clear();
        }
        if (decoded.isEmpty()) {
            throw new TlsException(file + " holds no " + what + " that can be read. Check that it is whole PEM text.");
        }
        return decoded;
    }
}

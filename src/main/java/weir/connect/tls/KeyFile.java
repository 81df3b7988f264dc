package weir.connect.tls;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.MessageDigest;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.Cipher;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.PBEKeySpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** A private key as OpenSSL writes it: PKCS#8, PKCS#1 or SEC1, each plain or encrypted. The JDK reads only the first. */
final class KeyFile {
    private static final int MOST_ITERATIONS = 10_000_000;
    private static final String PBKDF2 = "2a864886f70d01050c";
    private static final Pattern DEK_INFO = Pattern.compile("DEK-Info:\\s*([\\w-]+),(\\p{XDigit}+)");
    private static final Map<String, String> DIGESTS = Map.of(
            "2a864886f70d0207", "SHA1",
            "2a864886f70d0209", "SHA256",
            "2a864886f70d020a", "SHA384",
            "2a864886f70d020b", "SHA512");
    private static final List<Scheme> SCHEMES = List.of(
            new Scheme("AES-128-CBC", "608648016503040102", "AES", 16),
            new Scheme("AES-192-CBC", "608648016503040116", "AES", 24),
            new Scheme("AES-256-CBC", "60864801650304012a", "AES", 32),
            new Scheme("DES-EDE3-CBC", "2a864886f70d0307", "DESede", 24));

    private record Scheme(String name, String oid, String cipher, int keyBytes) {}

    private final Path file;
    private final String passphrase;

    KeyFile(Path file, String passphrase) {
        this.file = file;
        this.passphrase = passphrase;
    }

    /** Empty if the key is of another kind than the public one. */
    Optional<PrivateKey> read(PublicKey partner) {
        Der key = decrypted();
        // The older formats leave the algorithm out, and the certificate has it.
        Der pkcs8 = key.part(1).isSequence()
                ? key
                : Der.of(Der.SEQUENCE, Der.ZERO, new Der(partner.getEncoded()).part(0), Der.of(Der.OCTETS, key));
        try {
            return Optional.of(KeyFactory.getInstance(partner.getAlgorithm())
                    .generatePrivate(new PKCS8EncodedKeySpec(pkcs8.bytes())));
        } catch (GeneralSecurityException anotherKind) {
            return Optional.empty();
        }
    }

    private Der decrypted() {
        try {
            Pem block = Pem.read(file, "PRIVATE KEY").getFirst();
            Matcher header = DEK_INFO.matcher(block.headers());
            if (header.find()) {
                return decryptOldStyle(block.content(), scheme(header.group(1)), header.group(2));
            }
            return block.content().part(0).isSequence() ? decryptPkcs8(block.content()) : whole(block.content());
        } catch (TlsException worded) {
            throw worded;
        } catch (GeneralSecurityException | RuntimeException damaged) {
            throw new TlsException(file + " holds no private key that can be read. Check that it is whole PEM text.");
        }
    }

    private static Der whole(Der key) {
        if (!key.isSequence() || key.parts().size() < 3) {
            throw new IllegalArgumentException("Not a key");
        }
        return key;
    }

    private Der decryptPkcs8(Der encrypted) throws GeneralSecurityException {
        Der parameters = encrypted.part(0).part(1);
        Der derivation = parameters.part(0);
        if (!derivation.isSequence() || !derivation.part(0).hex().equals(PBKDF2)) {
            throw unsupported();
        }
        List<Der> inputs = derivation.part(1).parts();
        @Nullable
        String digest = inputs.getLast().isSequence()
                ? DIGESTS.get(inputs.getLast().part(0).hex())
                : "SHA1";
        int iterations = inputs.get(1).number();
        if (digest == null || iterations > MOST_ITERATIONS) {
            throw unsupported();
        }
        Scheme scheme = scheme(parameters.part(1).part(0).hex());
        byte[] key = SecretKeyFactory.getInstance("PBKDF2WithHmac" + digest)
                .generateSecret(new PBEKeySpec(
                        passphrase.toCharArray(), inputs.get(0).body(), iterations, scheme.keyBytes() * 8))
                .getEncoded();
        return decrypt(
                scheme,
                key,
                parameters.part(1).part(1).body(),
                encrypted.part(1).body());
    }

    /** OpenSSL's own derivation: two chained MD5 digests of the passphrase and the start of the vector. */
    private Der decryptOldStyle(Der encrypted, Scheme scheme, String hexVector) throws GeneralSecurityException {
        byte[] vector = HexFormat.of().parseHex(hexVector);
        MessageDigest md5 = MessageDigest.getInstance("MD5");
        byte[] key = new byte[32];
        for (int done = 0; done < key.length; done += 16) {
            md5.update(key, 0, done);
            md5.update(passphrase.getBytes(StandardCharsets.UTF_8));
            System.arraycopy(md5.digest(Arrays.copyOf(vector, 8)), 0, key, done, 16);
        }
        return decrypt(scheme, key, vector, encrypted.bytes());
    }

    @SuppressWarnings("InsecureCryptoUsage") // The file chose the cipher.
    private Der decrypt(Scheme scheme, byte[] key, byte[] vector, byte[] encrypted) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance(scheme.cipher() + "/CBC/PKCS5Padding");
        cipher.init(
                Cipher.DECRYPT_MODE,
                new SecretKeySpec(key, 0, scheme.keyBytes(), scheme.cipher()),
                new IvParameterSpec(vector));
        try {
            return whole(new Der(cipher.doFinal(encrypted)));
        } catch (GeneralSecurityException | RuntimeException noise) {
            throw new TlsException.Locked(file, passphrase);
        }
    }

    private Scheme scheme(String nameOrOid) {
        return SCHEMES.stream()
                .filter(scheme ->
                        scheme.name().equals(nameOrOid) || scheme.oid().equals(nameOrOid))
                .findFirst()
                .orElseThrow(this::unsupported);
    }

    private TlsException unsupported() {
        return new TlsException("The client key " + file + " is encrypted in a way that Weir does not read. Convert it"
                + " with openssl pkcs8 -topk8 -v2 aes-256-cbc.");
    }
}

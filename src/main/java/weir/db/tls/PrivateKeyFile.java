package weir.db.tls;

import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.math.BigInteger;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Optional;
import org.bouncycastle.asn1.ASN1Sequence;
import org.bouncycastle.asn1.pkcs.KeyDerivationFunc;
import org.bouncycastle.asn1.pkcs.PBES2Parameters;
import org.bouncycastle.asn1.pkcs.PBKDF2Params;
import org.bouncycastle.asn1.pkcs.PKCSObjectIdentifiers;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.bouncycastle.openssl.PEMEncryptedKeyPair;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.openssl.bc.BcPEMDecryptorProvider;
import org.bouncycastle.pkcs.PKCS8EncryptedPrivateKeyInfo;
import org.bouncycastle.pkcs.PKCSException;
import org.bouncycastle.pkcs.jcajce.JcePKCSPBEInputDecryptorProviderBuilder;
import org.bouncycastle.util.io.pem.PemObject;
import org.bouncycastle.util.io.pem.PemWriter;

/** A private key as OpenSSL writes it: PKCS#8, PKCS#1 or SEC1, each plain or encrypted. The JDK reads only the first. */
final class PrivateKeyFile {
    private static final BigInteger MAX_ITERATIONS = BigInteger.valueOf(10_000_000);

    private final Path file;
    private final String passphrase;

    PrivateKeyFile(Path file, String passphrase) {
        this.file = file;
        this.passphrase = passphrase;
    }

    /** Empty if the key's algorithm is not that of the certificate's public key. */
    Optional<PrivateKey> read(PublicKey publicKey) {
        try {
            return Optional.of(KeyFactory.getInstance(publicKey.getAlgorithm())
                    .generatePrivate(
                            new PKCS8EncodedKeySpec(decrypt(parse(publicKey)).getEncoded())));
        } catch (GeneralSecurityException anotherKind) {
            return Optional.empty();
        } catch (TlsException explained) {
            throw explained;
        } catch (IOException | RuntimeException damaged) {
            throw new TlsException(file + " holds no private key that can be read. Check that it is whole PEM text.");
        }
    }

    private Object parse(PublicKey publicKey) throws IOException {
        PemObject block = PemFiles.blocks(file, "PRIVATE KEY").getFirst();
        if (!block.getType().isEmpty()) {
            StringWriter text = new StringWriter();
            try (PemWriter writer = new PemWriter(text)) {
                writer.writeObject(block);
            }
            return new PEMParser(new StringReader(text.toString())).readObject();
        }
        // A DER file has no label, so its structure tells the format. PKCS#1 and SEC1 do not name their algorithm.
        ASN1Sequence key = ASN1Sequence.getInstance(block.getContent());
        if (key.getObjectAt(0) instanceof ASN1Sequence) {
            return new PKCS8EncryptedPrivateKeyInfo(block.getContent());
        }
        return key.getObjectAt(1) instanceof ASN1Sequence
                ? PrivateKeyInfo.getInstance(key)
                : new PrivateKeyInfo(
                        SubjectPublicKeyInfo.getInstance(publicKey.getEncoded()).getAlgorithm(), key);
    }

    private PrivateKeyInfo decrypt(Object key) {
        char[] secret = passphrase.toCharArray();
        try {
            return switch (key) {
                case PEMKeyPair plain -> plain.getPrivateKeyInfo();
                case PEMEncryptedKeyPair locked ->
                    locked.decryptKeyPair(new BcPEMDecryptorProvider(secret)).getPrivateKeyInfo();
                case PKCS8EncryptedPrivateKeyInfo locked -> {
                    requireBoundedWork(locked.getEncryptionAlgorithm());
                    yield locked.decryptPrivateKeyInfo(new JcePKCSPBEInputDecryptorProviderBuilder()
                            .setProvider(new BouncyCastleProvider())
                            .build(secret));
                }
                default -> (PrivateKeyInfo) key;
            };
        } catch (IOException | PKCSException wrongPassphrase) {
            throw new TlsException.Locked(file, passphrase);
        }
    }

    /** The file sets the iteration count for its passphrase, and a huge one would hang the login. */
    private void requireBoundedWork(AlgorithmIdentifier encryption) {
        if (encryption.getAlgorithm().equals(PKCSObjectIdentifiers.id_PBES2)) {
            KeyDerivationFunc derivation =
                    PBES2Parameters.getInstance(encryption.getParameters()).getKeyDerivationFunc();
            if (derivation.getAlgorithm().equals(PKCSObjectIdentifiers.id_PBKDF2)
                    && PBKDF2Params.getInstance(derivation.getParameters())
                                    .getIterationCount()
                                    .compareTo(MAX_ITERATIONS)
                            <= 0) {
                return;
            }
        }
        throw new TlsException("The client key " + file + " is encrypted in a way that Weir does not read. Convert it"
                + " with openssl pkcs8 -topk8 -v2 aes-256-cbc.");
    }
}

package weir.db.tls;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.Principal;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.UnrecoverableKeyException;
import java.security.cert.X509Certificate;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import javax.net.ssl.X509ExtendedKeyManager;
import org.jspecify.annotations.Nullable;

/** A client certificate and its key. As in libpq, it is offered whichever authorities the server lists. */
public final class ClientIdentity extends X509ExtendedKeyManager {
    private static final String ALIAS = "client";

    private final List<X509Certificate> chain;
    private final PrivateKey key;
    private boolean offered;

    private ClientIdentity(List<X509Certificate> chain, PrivateKey key) {
        this.chain = chain;
        this.key = key;
    }

    public static ClientIdentity of(Path certificateFile, Path keyFile, String passphrase) {
        List<X509Certificate> chain = PemFiles.certificates(certificateFile);
        PublicKey publicKey = chain.getFirst().getPublicKey();
        requirePrivate(keyFile);
        return new ClientIdentity(
                chain,
                new PrivateKeyFile(keyFile, passphrase)
                        .read(publicKey)
                        .filter(key -> arePair(key, publicKey))
                        .orElseThrow(
                                () -> new TlsException("The key " + keyFile + " does not belong to the certificate "
                                        + certificateFile + ". Check sslcert and sslkey.")));
    }

    /** Reads the certificate and the key from one PKCS#12 file, which is how users of the JDBC driver keep them. */
    public static ClientIdentity ofBundle(Path file, String passphrase) {
        requirePrivate(file);
        try {
            KeyStore store = KeyStore.getInstance("PKCS12");
            store.load(new ByteArrayInputStream(PemFiles.bytes(file)), passphrase.toCharArray());
            for (String alias : Collections.list(store.aliases())) {
                if (store.getKey(alias, passphrase.toCharArray()) instanceof PrivateKey key) {
                    return new ClientIdentity(
                            Arrays.stream(store.getCertificateChain(alias))
                                    .map(X509Certificate.class::cast)
                                    .toList(),
                            key);
                }
            }
        } catch (IOException | GeneralSecurityException unreadable) {
            if (unreadable.getCause() instanceof UnrecoverableKeyException) {
                throw new TlsException.Locked(file, passphrase);
            }
        }
        throw new TlsException(file + " is not a PKCS#12 file with a key in it. Check sslkey.");
    }

    private static void requirePrivate(Path keyFile) {
        if (!FilePermissions.isFitForKey(keyFile)) {
            throw new TlsException("Others have access to the client key " + keyFile + ". Run chmod 600 on it.");
        }
    }

    private static boolean arePair(PrivateKey key, PublicKey publicKey) {
        try {
            Signature signature = Signature.getInstance(
                    switch (key.getAlgorithm()) {
                        case "RSA", "RSASSA-PSS" -> "SHA256withRSA";
                        case "EC" -> "SHA256withECDSA";
                        default -> key.getAlgorithm();
                    });
            signature.initSign(key);
            byte[] signed = signature.sign();
            signature.initVerify(publicKey);
            return signature.verify(signed);
        } catch (GeneralSecurityException | ArithmeticException mismatch) {
            return false;
        }
    }

    /** Whether the server asked for it. */
    public boolean wasOffered() {
        return offered;
    }

    @Override
    public @Nullable String chooseClientAlias(String[] keyTypes, Principal[] issuers, Socket socket) {
        if (!Arrays.asList(keyTypes).contains(key.getAlgorithm())) {
            return null;
        }
        offered = true;
        return ALIAS;
    }

    @Override
    public String[] getClientAliases(String keyType, Principal[] issuers) {
        return new String[] {ALIAS};
    }

    @Override
    public X509Certificate[] getCertificateChain(String alias) {
        return chain.toArray(X509Certificate[]::new);
    }

    @Override
    public PrivateKey getPrivateKey(String alias) {
        return key;
    }

    @Override
    public String[] getServerAliases(String keyType, Principal[] issuers) {
        return new String[0];
    }

    @Override
    public @Nullable String chooseServerAlias(String keyType, Principal[] issuers, Socket socket) {
        return null;
    }
}

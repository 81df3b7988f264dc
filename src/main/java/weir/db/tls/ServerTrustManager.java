package weir.db.tls;

import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.List;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/** Verifies the server's certificate during the handshake, before a password or a client certificate is sent. */
public final class ServerTrustManager implements X509TrustManager {
    private final @Nullable CertificateAuthorities authorities;
    private final @Nullable String host;
    private boolean refused;

    /** A null argument turns that check off. */
    public ServerTrustManager(@Nullable CertificateAuthorities authorities, @Nullable String host) {
        this.authorities = authorities;
        this.host = host;
    }

    public boolean refused() {
        return refused;
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType) throws CertificateException {
        try {
            if (authorities != null) {
                authorities.verify(List.of(chain));
            }
            if (host != null) {
                HostNameCheck.verify(chain[0], host);
            }
        } catch (TlsException unfit) {
            refused = true;
            throw new CertificateException(unfit);
        }
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType) throws CertificateException {
        throw new CertificateException("Weir is never the server");
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
        return new X509Certificate[0];
    }
}

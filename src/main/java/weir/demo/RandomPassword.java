package weir.demo;

import java.security.SecureRandom;
import java.util.HexFormat;
import org.postgresql.util.PasswordUtil;

/** Random passwords. The server is only ever told their SCRAM verifiers, so no file or log of its can hold one. */
final class RandomPassword {
    private static final SecureRandom RANDOM = new SecureRandom();

    private RandomPassword() {}

    static String random() {
        return HexFormat.of().formatHex(randomBytes());
    }

    static String verifier(String password) {
        // Stretching adds nothing to 192 random bits, and would slow every connection.
        return PasswordUtil.encodeScramSha256(password.toCharArray(), 1, randomBytes());
    }

    private static byte[] randomBytes() {
        byte[] bytes = new byte[24];
        RANDOM.nextBytes(bytes);
        return bytes;
    }
}

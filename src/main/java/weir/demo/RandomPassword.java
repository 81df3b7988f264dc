package weir.demo;

import java.util.HexFormat;
import org.apache.commons.lang3.RandomUtils;
import org.postgresql.util.PasswordUtil;

/**
 * Random passwords for the embedded server. It is given only their SCRAM verifiers, so its files and logs hold none.
 */
final class RandomPassword {
    private RandomPassword() {}

    static String random() {
        return HexFormat.of().formatHex(RandomUtils.secure().randomBytes(24));
    }

    static String verifier(String password) {
        // One iteration: more add nothing to 192 random bits, and would slow every connection.
        return PasswordUtil.encodeScramSha256(
                password.toCharArray(), 1, RandomUtils.secure().randomBytes(24));
    }
}

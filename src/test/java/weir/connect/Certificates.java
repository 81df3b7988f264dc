package weir.connect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;

/** Certificates, keys and revocation lists, made by OpenSSL so that they are what libpq's users have. */
final class Certificates {
    private static final String CURRENT = "-days 2";
    private static final String EXPIRED = "-startdate 20200101000000Z -enddate 20200201000000Z";
    private static final String AUTHORITY = "basicConstraints=critical,CA:true";
    private static final String NAMES =
            "subjectAltName=DNS:localhost,DNS:db.weir.test,DNS:*.pool.weir.test,IP:127.0.0.1";
    private static final String EC = "ec -pkeyopt ec_paramgen_curve:P-256";

    private final Path folder;

    Certificates(Path folder) throws IOException {
        this.folder = folder;
        assumeTrue(openssl("version").startsWith("OpenSSL"), "The TLS tests need OpenSSL");
        Files.writeString(folder.resolve("ca.cnf"), """
                [ca]
                default_ca = test
                [test]
                database = index
                new_certs_dir = .
                rand_serial = yes
                serial = serial
                unique_subject = no
                default_md = sha256
                default_crl_days = 2
                policy = any
                [any]
                commonName = supplied
                """);
        Files.writeString(folder.resolve("index"), "");
        issue("root", "root", EC, "root", CURRENT, AUTHORITY);
        issue("middle", "middle", EC, "root", CURRENT, AUTHORITY);
        issue("stranger", "stranger", EC, "stranger", CURRENT, AUTHORITY);
        issue("old-root", "old-root", EC, "old-root", EXPIRED, AUTHORITY);
        issue("fence", "fence", EC, "fence", CURRENT, AUTHORITY + "\nnameConstraints=permitted;DNS:other.test");
        issue("good", "cn.weir.test", EC, "middle", CURRENT, NAMES);
        issue("expired", "localhost", EC, "root", EXPIRED, NAMES);
        issue("orphan", "localhost", EC, "old-root", CURRENT, NAMES);
        issue("fenced", "localhost", EC, "fence", CURRENT, NAMES);
        issue("for-clients", "localhost", EC, "root", CURRENT, NAMES + "\nextendedKeyUsage=clientAuth");
        issue("self-signed", "localhost", EC, "self-signed", CURRENT, "basicConstraints=CA:false");
        join("good.crt", "good.crt", "middle.crt");
        join("bundle.crt", "stranger.crt", "root.crt", "old-root.crt", "fence.crt");
        makeClients();
        makeRevocations();
    }

    private void makeClients() throws IOException {
        issue("rsa", "holder", "rsa:2048", "root", CURRENT, "extendedKeyUsage=clientAuth");
        issue("ec", "holder", EC, "middle", CURRENT, "extendedKeyUsage=clientAuth");
        issue("ed", "holder", "ed25519", "root", CURRENT, "extendedKeyUsage=clientAuth");
        issue("foreign", "holder", EC, "stranger", CURRENT, "extendedKeyUsage=clientAuth");
        issue("lapsed", "holder", EC, "root", EXPIRED, "extendedKeyUsage=clientAuth");
        join("ec.crt", "ec.crt", "middle.crt");
        String locked = " -passout pass:sesame";
        openssl("pkey -in rsa.key -traditional -out pkcs1.key");
        openssl("pkey -in ec.key -traditional -out sec1.key");
        openssl("pkey -in rsa.key -traditional -aes256 -out pkcs1-aes.key" + locked);
        openssl("pkey -in ec.key -traditional -des3 -out sec1-des3.key" + locked);
        openssl("pkcs8 -topk8 -in rsa.key -v2 aes-256-cbc -out pkcs8-aes.key" + locked);
        openssl("pkcs8 -topk8 -in ec.key -v2 des3 -v2prf hmacWithSHA1 -out pkcs8-des3.key" + locked);
        openssl("pkcs8 -topk8 -in ec.key -scrypt -out scrypt.key" + locked);
        openssl("pkcs8 -topk8 -in rsa.key -nocrypt -outform DER -out rsa.pk8");
        openssl("pkcs12 -export -in rsa.crt -inkey rsa.key -out rsa.p12" + locked);
        join("both.pem", "pkcs1.key", "rsa.crt");
        join("shared.key", "rsa.key");
        Files.setPosixFilePermissions(folder.resolve("shared.key"), PosixFilePermissions.fromString("rw-r--r--"));
    }

    private void makeRevocations() throws IOException {
        openssl(as("root") + " -gencrl -out root.crl");
        openssl(as("middle") + " -gencrl -out middle.crl");
        openssl(as("middle") + " -revoke good.crt");
        openssl(as("middle") + " -gencrl -out revoking.crl");
        join("clean.crl", "root.crl", "middle.crl");
        join("revoked.crl", "root.crl", "revoking.crl");
        Files.createDirectory(folder.resolve("crls"));
        join("crls/a.crl", "root.crl");
        join("crls/b.crl", "revoking.crl");
        openssl("rehash crls");
    }

    private void issue(String name, String subject, String kind, String issuer, String dates, String extensions)
            throws IOException {
        Files.writeString(folder.resolve("extensions"), extensions + "\n");
        openssl("req -new -nodes -newkey %s -subj /CN=%s -keyout %s.key -out request".formatted(kind, subject, name));
        openssl((issuer.equals(name) ? "ca -config ca.cnf -selfsign -keyfile " + name + ".key" : as(issuer))
                + " -batch -notext -in request -extfile extensions -out " + name + ".crt " + dates);
    }

    private static String as(String issuer) {
        return "ca -config ca.cnf -cert " + issuer + ".crt -keyfile " + issuer + ".key";
    }

    /** Writes a private file that holds the others, one after another. */
    void join(String target, String... parts) throws IOException {
        StringBuilder text = new StringBuilder();
        for (String part : parts) {
            text.append(Files.readString(folder.resolve(part)));
        }
        Files.setPosixFilePermissions(
                Files.writeString(folder.resolve(target), text), PosixFilePermissions.fromString("rw-------"));
    }

    private String openssl(String arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(("openssl " + arguments).split(" ")));
        Process process;
        try {
            process = new ProcessBuilder(command)
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .start();
        } catch (IOException absent) {
            return abort("The TLS tests need OpenSSL");
        }
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.onExit().join().exitValue())
                .as(arguments + ": " + output)
                .isZero();
        return output;
    }
}

package weir.db.libpq;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.db.Database;
import weir.testing.TestDatabase;

class PasswordFileTest {
    @TempDir
    Path home;

    private Path write(String text, String mode) throws IOException {
        return Files.setPosixFilePermissions(
                Files.writeString(home.resolve(".pgpass"), text), PosixFilePermissions.fromString(mode));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', ignoreLeadingAndTrailingWhitespace = false, textBlock = """
            db:5432:jobs:ann:right|right
            *:*:*:*:right|right
            db:*:jobs:ann:a\\:b\\\\c:a comment|a:b\\c
            db:*:jobs:ann: spaced | spaced\s
            db:*:jobs:ann:ends\\|ends\\
            '#*:*:*:*:wrong'|last
            d*:*:*:*:wrong|last
            \\*:*:*:*:wrong|last
            DB:*:*:*:wrong|last
            db:5433:*:*:wrong|last
            db:*:*:ann|last
            """)
    void takesTheFirstLineThatFits(String line, String password) throws IOException {
        PasswordFile file = new PasswordFile(write("\r\n" + line + "\r\n*:*:*:*:last", "rw-------"));

        assertThat(file.find(new Source(Map.of("host", "db", "dbname", "jobs", "user", "ann"))))
                .hasValue(password);
    }

    @Test
    void logsInOnlyFromAPrivateFile() throws IOException {
        LibpqEnvironment environment = new LibpqEnvironment(Map.of("HOME", home.toString()));
        try (TestDatabase database = TestDatabase.empty()) {
            Source role = database.role();
            Source bare = role.with("password", "");
            String line = role.address() + ":*:" + role.user() + ":";
            assertThatThrownBy(() -> Database.open(bare, environment)).hasMessageContaining("wants a password");

            write(line + role.password(), "rw-r-----");
            assertThatThrownBy(() -> Database.open(bare, environment)).hasMessageContaining("chmod 600");

            write(line + "hunter2", "rw-------");
            assertThatThrownBy(() -> Database.open(bare, environment))
                    .hasMessageContainingAll("refused the password", ".pgpass")
                    .hasMessageNotContaining("hunter2");
            Database.open(role, environment).close();

            Path moved = Files.move(write(line + role.password(), "r--------"), home.resolve("moved"));
            LibpqEnvironment pointing = new LibpqEnvironment(Map.of("PGPASSFILE", moved.toString()));
            Database.open(SourceParser.parse(bare.toString(), pointing), pointing)
                    .close();
        }
    }
}

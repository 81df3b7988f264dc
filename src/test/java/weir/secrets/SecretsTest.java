package weir.secrets;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "Unmatched argument: 'postgres://ann:hunter2@db/jobs'",
                "postgres://ann@corp:a@b/hunter2@db/jobs",
                "postgres://:hunter2@db",
                "Unmatched arguments: 'postgres://ann:open', 'hunter2@db/jobs'",
                "jdbc:postgresql://db/jobs?PASSWORD=hunter2&ssl=true",
                "Unmatched arguments: 'password', '=', 'hunter2'",
                "host=db sslpassword = 'open hunter2'",
                "PGPASSWORD=hunter2 psql",
                "Server=db;Pwd=hunter2;",
                "{\"password\": \"hunter2\"}"
            })
    void hidesAPassword(String text) {
        assertThat(Secrets.hide(text + "\nthe next line"))
                .doesNotContain("hunter2")
                .contains("***")
                .endsWith("\nthe next line");
    }

    @ParameterizedTest
    @ValueSource(strings = {"postgres://ann@db/jobs", "The server refused the password: check it.", "ann@db:5432/jobs"})
    void leavesOtherTextAlone(String text) {
        assertThat(Secrets.hide(text)).isEqualTo(text);
    }
}

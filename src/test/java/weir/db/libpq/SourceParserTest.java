package weir.db.libpq;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weir.model.UsageException;

class SourceParserTest {
    private final Map<String, String> variables = new HashMap<>();

    @TempDir
    Path home;

    @BeforeEach
    void isolate() {
        variables.put("HOME", home.toString());
        variables.put("PGSYSCONFDIR", home.resolve("etc").toString());
    }

    private Source parse(String text) {
        return SourceParser.parse(text, new LibpqEnvironment(variables));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "postgres://ann:hunter2@db:6432/jobs?sslmode=require",
                "\uFEFF  POSTGRESQL://ann:hunter2@db:6432/jobs/?SSLMode=Require\u00A0\r\n",
                "ecto://ann:hunter2@db:6432/jobs?sslmode=require&pool_size=10&queue_target=50",
                "postgres://ann:hunter2@db:6432/jobs?sslmode=require&default_query_exec_mode=exec",
                "postgresql+asyncpg://ann:hunter2@db:6432/jobs?ssl=require",
                "postgres://ann:hunter2@db:6432/jobs?sslmode=no-verify&amp;pgbouncer=true&schema=public&",
                "export DATABASE_URL=\"postgres://ann:hunter2@db:6432/jobs?sslmode=require\"",
                "DATABASE_URL: 'postgres://ann:hunter2@db:6432/jobs?sslmode=require'",
                "“postgres://ann:hunter2@db:6432/jobs?sslmode=require”",
                "<postgres://ann:hunter2@db:6432/jobs?sslmode=require>",
                "spring.datasource.url=jdbc:postgresql://db:6432/jobs?user=ann&password=hunter2&sslmode=require",
                "postgres:///jobs?host=db&port=6432&user=ann&password=hunter2&requiressl=1",
                "psql 'postgres://ann:hunter2@db:6432/jobs?sslmode=require'",
                "PGPASSWORD='hunter2' psql -h db -p6432 \\\n --username=ann -d 'dbname=jobs sslmode=require'",
                "host=db port=6432 dbname=jobs user=ann password=hunter2 sslmode=require",
                "username = ann\r\npassword = hunter2\r\nhost = db\r\nport = 6432\r\ndatabase = jobs\r\nsslmode = require",
                "Server=db;Port=6432;Database=jobs;User Id=ann;Password=\"hunter2\";SSL Mode=Require;Pooling=true;"
            })
    void readsWhatPeoplePaste(String pasted) {
        Source source = parse(pasted);

        assertThat(source).hasToString("dbname=jobs host=db port=6432 sslmode=require user=ann");
        assertThat(source.password()).isEqualTo("hunter2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"p@ss", "a/b#c", "a:b", "a+b", "wh?at=is", "why?", "a&b", "it's", "pässwörd", "[x]", "a b"})
    void takesAPasswordThatWasNotEscaped(String password) {
        Source source = parse("postgres://ann:" + password + "@db/jobs?sslmode=require");

        assertThat(source.password()).isEqualTo(password);
        assertThat(source.describe()).isEqualTo("ann@db:5432/jobs");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            postgres://ann@[::1]:6432/jobs             | ann@[::1]:6432/jobs
            postgres://ann@a,[::1]:6432/jobs           | ann@a:5432,[::1]:6432/jobs
            host='a, b' port=6432 user=ann             | ann@a:6432,b:6432/ann
            postgres://ann%40corp@db/my%20jobs         | ann@corp@db:5432/my jobs
            postgres://db/jobs?user=ann@corp           | ann@corp@db:5432/jobs
            jdbc:postgresql://db/my+jobs?user=ann&ssl  | ann@db:5432/my jobs
            hostaddr=127.0.0.1 user=ann                | ann@127.0.0.1:5432/ann
            psql -h db jobs ann                        | ann@db:5432/jobs
            """)
    void findsThePlace(String pasted, String place) {
        assertThat(parse(pasted).describe()).isEqualTo(place);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            postgres://ann:hunter2/jobs                     | port must be a number
            postgres://ann:hunter2%@db/jobs                 | Write a percent sign as %25
            postgres://ann:hunter2@::1/jobs                 | IPv6
            postgres://ann:hunter2@db:99999/jobs            | port must be a number
            postgres://db/jobs&password=hunter2             | follow a ?
            postgres://db/jobs?password=a&hunter2           | Write & in a password
            postgres://db/jobs?password=a&hunter=2          | one of the connection settings
            postgres://ann%00x:hunter2@db/jobs              | NUL
            postgres://db/jobs?sslmdoe=require              | "sslmdoe"
            mysql://ann:hunter2@db/jobs                     | not a PostgreSQL address
            host=db password=open hunter2                   | not a PostgreSQL address
            host=db password='hunter2                       | not a PostgreSQL address
            host=db user= password=hunter2                  | swallow
            host=db user="ann" password=hunter2             | single quotes
            dbname=postgres://ann:hunter2@db/jobs           | part of another address
            host=db:6432                                    | holds a port
            host=@abstract                                  | abstract Unix socket
            host=/tmp/.s.PGSQL.5432                         | folder as the host
            host=db password_command=hunter2                | "password_command"
            postgres://db/jobs?ssh=hunter2                  | one of the connection settings
            host=a,b port=1,2,3                             | one port for all hosts
            host=a,b hostaddr=127.0.0.1                     | one hostaddr for each
            sslmode=hunter2                                 | must be one of disable, allow
            connect_timeout=5s                              | whole number
            require_auth=md5,!password                      | require_auth must list
            replication=database                            | "replication"
            psql -h db -c hunter2                           | only -h, -p, -U and -d
            """)
    void saysWhatIsWrongWithoutRepeatingThePassword(String pasted, String cause) {
        assertThatThrownBy(() -> parse(pasted))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining(cause)
                .hasMessageNotContaining("hunter");
    }

    @Test
    void readsTheJdbcDriversChoiceAmongHosts() {
        assertThat(parse("jdbc:postgresql://a,b/jobs?targetServerType=preferPrimary&loadBalanceHosts=true")
                        .settings())
                .containsEntry("target_session_attrs", "prefer-primary")
                .containsEntry("load_balance_hosts", "random");
    }

    @Test
    void readsBackWhatItWrites() {
        Random random = new Random(1);
        String alphabet = "ab '\"\\=;,é\t%@";
        for (int i = 0; i < 2000; i++) {
            StringBuilder odd = new StringBuilder();
            random.ints(1 + random.nextInt(6), 0, alphabet.length()).forEach(at -> odd.append(alphabet.charAt(at)));
            Source source = new Source(Map.of("dbname", odd.toString(), "user", odd.toString()));

            assertThat(parse(source.toString()).settings())
                    .as(source.toString())
                    .isEqualTo(source.settings());
        }
    }

    @Test
    void takesLongValuesUpToALimit() {
        String token = "x\\'".repeat(2500);

        assertThat(parse("password='" + token + "'").password()).hasSize(5000);
        assertThatThrownBy(() -> parse("password=" + token + token)).hasMessageContaining("longer than 8192");
    }

    @Test
    void makesPathsIndependentOfTheFolder() {
        Source source = parse("postgres://db?sslrootcert=~/ca.pem&sslcert=me.crt");

        assertThat(source.get(Keyword.SSLROOTCERT)).hasValue(home + "/ca.pem");
        assertThat(source.get(Keyword.SSLCERT))
                .hasValue(Path.of("me.crt").toAbsolutePath().toString());
    }

    @Test
    void ranksTheTextOverTheServiceOverTheVariables() throws IOException {
        Files.writeString(home.resolve(".pg_service.conf"), "\uFEFF" + """
                [prod]
                # ours
                  host=db\s
                host=second
                port = 6432
                user=service
                connect_timeout=9
                [other]
                nonsense
                """.replace("\n", "\r\n"));
        variables.putAll(Map.of("PGSERVICE", "prod", "PGPORT", "1", "PGDATABASE", "jobs", "PGPASSWORD", "hunter2"));

        assertThat(parse("user=ann"))
                .hasToString("connect_timeout=9 dbname=jobs host=db port=6432 service=prod user=ann");
        assertThat(parse("postgres://").password()).isEqualTo("hunter2");
        assertThat(parse("password=''").password()).isNull();
    }

    @Test
    void searchesTheUsersServicesBeforeTheSystems() throws IOException {
        Files.writeString(
                Files.createDirectory(home.resolve("etc")).resolve("pg_service.conf"),
                "[a]\nhost=system\nport=1\n[b]\nhost=system\n");
        variables.put(
                "PGSERVICEFILE",
                Files.writeString(home.resolve("mine"), "[a]\nhost=mine\n[c]\n\nhunter2\n")
                        .toString());

        assertThat(parse("service=a").address()).isEqualTo("mine:5432");
        assertThat(parse("service=b").host()).isEqualTo("system");
        assertThatThrownBy(() -> parse("service=c"))
                .hasMessageContaining("mine has a mistake on line 5")
                .hasMessageNotContaining("hunter2");
        assertThatThrownBy(() -> parse("service=A")).hasMessageContaining("defines the service [A]");
    }

    @Test
    void namesAVariableThatIsWrong() {
        variables.put("PGSSLMODE", "yes");

        assertThatThrownBy(() -> parse("host=db")).hasMessageContaining("PGSSLMODE");
        assertThat(parse("host=db sslmode=require").sslMode()).isEqualTo("require");
    }
}

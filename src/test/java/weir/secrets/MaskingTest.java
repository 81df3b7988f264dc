package weir.secrets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.json.JsonMapper;

class MaskingTest {
    private static final JsonMapper JSON = JsonMapper.shared();

    /** What lies between « and » is to become ***, and ⏎ is a line break. */
    static Stream<String> texts() {
        return """
                {"user": "ann", "password": "«Zq9 \\"Zq9»", "n": 1}
                {"a": {"b": [{"apiKey":"«Zq9»"}]}, "X-Api-Key": "«Zq9\\\\»", "API key": "«Zq9»"}
                {"env": [{"name": "DB_PASSWORD", "value": "«Zq9»"}, {"name": "HOME", "value": "/"}]}
                {"headers": [["Authorization", "«Basic Zq9»"]], "argv": ["run", "--token", "«Zq9»"]}
                {"auth": "«Zq9»", "smtp_pass": "«Zq9»", "secret_key_base": "«Zq9»", "AWS_SECRET_ACCESS_KEY": "«Zq9»"}
                GET /a?access_token=«Zq9»&page=2&tokens[0]=«Zq9»&user[password]=«Zq9»&user%5Bpasswd%5D=«Zq9» failed
                https://s3/a.pdf?X-Amz-Signature=«Zq9»&sig=«Zq9»
                client_secret = «Zq9», PGPASSWORD=«Zq9,Zq9» psql password='«Zq9 it''s»' host=db
                Host: a⏎Authorization: «Bearer Zq9»⏎Cookie: «a=Zq9; b=Zq9»⏎Accept: all
                authorization=«Bearer Zq9» sent; refused Bearer «Zq9.Zq9» again
                Incorrect API key: «Zq9»
                db:⏎  password: «Zq9 Zq9»⏎  host: a
                db:⏎  private_key: «|⏎    Zq9⏎    Zq9»⏎  host: a
                secrets:«⏎- Zq9⏎- Zq9»⏎host: a
                private_key: «-----BEGIN KEY-----⏎Zq9⏎-----END KEY-----»⏎host: a
                Invalid token: «Zq9»⏎    at verify (token.js:12:5)
                {:password=>"«Zq9»", "token" => "«Zq9»", api_key: "«Zq9»", id: 1}
                {'password': '«Zq9»', 'token': b'«Zq9»', 'id': 1} Login(secret=«SecretStr('Zq9 Zq9')» id=1)
                Array⏎(⏎    [password] => «Zq9 Zq9»⏎    [id] => 1⏎)
                a:2:{s:8:"password";s:3:"«Zq9»";s:2:"id";i:1;}
                <user>ann</user><password>«Zq9 Zq9»</password><id>1</id>
                curl --password «Zq9» --verbose
                (1,"{""token"": ""«Zq9»"", ""id"": 1}")
                postgres://ann:«Zq9»@db:5432/jobs and redis://:«Zq9/Zq9@x»@cache
                {"url":"amqp:\\/\\/ann:«Zq9»@mq","to":"ann@example.com"}
                DETAIL: Failing row contains («1, Zq9⏎Zq9, null»).⏎HINT: none
                jdbc:oracle:thin:scott/«Zq9»@db:1521:orcl refused
                GET https://maps/a?key=«Zq9»&page=2 and /b?page=2&key=«Zq9» failed
                /login?next=https%3A%2F%2Fu%3A«Zq9»%40h%2Fa&page=2
                ALTER ROLE x PASSWORD '«Zq9 it''s Zq9»' VALID UNTIL 'infinity';⏎password '«Zq9»'
                Incorrect API key provided: «sk-Zq9». You can find it in your account.
                Creds(user=a, password=«Zq9 Zq9») and Creds{secret=«Zq9, Zq9)}Zq9», id=[1]} differ
                curl -u bob:«Zq9&Zq9» -v --user 'bob:«Zq9 Zq9»' --user="bob:«Zq9 Zq9»" https://a
                {"argv": ["curl", "-u", "bob:«Zq9 Zq9»", "-v"]}
                app -u token: «Zq9»
                Unexpected token: «eyZq9»
                Key (tenant, api_key)=(«a, Zq9») already exists.
                """.lines().map(line -> line.replace('⏎', '\n'));
    }

    private static String plain(String marked) {
        return marked.replaceAll("[«»]", "");
    }

    @ParameterizedTest
    @MethodSource("texts")
    void masksTheSecretAndNothingElse(String marked) {
        String masked = marked.replaceAll("«[^»]*»", "***");
        assertThat(Secrets.USUAL.mask(plain(marked))).isEqualTo(masked);
        assertThat(Secrets.USUAL.mask(masked)).isEqualTo(masked);
    }

    @ParameterizedTest
    @MethodSource("texts")
    void masksInsideJsonStringsAndKeepsTheJsonValid(String marked) {
        String text = plain(marked);
        for (int depth = 1; depth <= 3; depth++) {
            text = JSON.writeValueAsString(List.of(Map.of("body", text), "kept"));
            String masked = Secrets.USUAL.mask(text);
            assertThat(masked).doesNotContain("Zq9");
            assertThat(JSON.readTree(masked).get(1).asString()).isEqualTo("kept");
        }
    }

    @ParameterizedTest
    @MethodSource("texts")
    void masksTextThatIsCutOffAnywhere(String marked) {
        String text = plain(marked);
        for (int length = 0; length < text.length(); length++) {
            assertThat(Secrets.USUAL.mask(text.substring(0, length))).doesNotContain("Zq9");
        }
    }

    @Test
    void masksAllThatIsUnderAKey() {
        assertThat(Secrets.USUAL.mask("""
                        {"credentials": {"a": ["}", 2]}, "tokens": ["x"], "passcode": 1234, "token": null, "id": 1}""")).isEqualTo("""
                        {"credentials": "***", "tokens": "***", "passcode": "***", "token": null, "id": 1}""");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"max_tokens\": 500, \"token_count\": 3, \"tokenizer\": \"bpe\", \"pass\": 2, \"secretary\": \"Ann\"}",
                "{\"token_type\": \"x\", \"secret_id\": \"x\", \"idempotency_key\": \"x\", \"author\": \"x\"}",
                "{\"error\": \"no token:\", \"fields\": [\"name\", \"password\", \"email\"]}",
                "TokenExpiredError: jwt expired",
                "auth: user not found",
                "max_tokens: 500 is too many",
                "password authentication failed for user \"ann\"",
                "Unexpected token: < in JSON at position 0",
                "No token provided: please log in",
                "docker run -u 1000:1000 app; sort -u key=1; ab -u https://a/b",
                "jdbc:oracle:thin:@db:1521/orcl ssh://git@example.com/a",
                "?next=https%3A%2F%2Fh%3A8080%2Fann%40example.com",
                "('Enter a password ', 'again')",
                "Auth::Token::Invalid raised",
                "List<Token> cannot be cast",
                "http://auth.internal:8080/users/ann@example.com http://[::1]:80/ postgres://ann@db/jobs",
                "Key (id)=(7) already exists."
            })
    void leavesHarmlessTextAlone(String text) {
        assertThat(Secrets.USUAL.mask(text)).isEqualTo(text);
    }

    @Test
    void masksATokenThatIsTheUserOfAUrl() {
        assertThat(Secrets.USUAL.mask("https://ghp_0123456789abcdefghij@example.com/a.git"))
                .isEqualTo("https://***@example.com/a.git");
    }

    /** Only what follows these secrets tells them from a host, so they cannot be found in text that is cut short. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "clone https://«Zq9»@github.com/a/b",
                "https://«Zq9»:«x-oauth-basic»@github.com/a",
                "dial user:«Zq9@Zq9»@tcp(db:3306)/x"
            })
    void masksASecretByWhatFollowsIt(String marked) {
        masksTheSecretAndNothingElse(marked);
        masksInsideJsonStringsAndKeepsTheJsonValid(marked);
    }

    @Test
    void takesMoreKeysInAnySpelling() {
        assertThat(Secrets.of(List.of("pin", "national_id")).mask("cardPin=1 spin=2 NATIONAL-ID=3 id=4 token=5"))
                .isEqualTo("cardPin=*** spin=2 NATIONAL-ID=*** id=4 token=***");
    }

    @Test
    void masksAColumnByItsName() {
        assertThat(Secrets.USUAL.mask("api_key", "x")).isEqualTo("***");
        assertThat(Secrets.USUAL.mask("max_tokens", "500")).isEqualTo("500");
        assertThat(Secrets.USUAL.mask("args", "token=x")).isEqualTo("token=***");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a://b:",
                "\\",
                "\"",
                "token",
                "token ",
                "pass:",
                "pass=1(",
                "token:\n",
                "Key (",
                "<auth>",
                ":token>",
                "password ",
                "pass: ",
                "token=\\",
                " ",
                "token\":[",
                "bearer ",
                "a:@",
                " secret=null",
                "(a=1 pwd=",
                "a%3A%2F%2Fb%3A",
                "-u a:",
                "password '",
                "jdbc:oracle:a:b/",
                "?key=(",
                "token provided: "
            })
    void takesLinearTime(String piece) {
        String text = "token" + piece.repeat(200_000 / piece.length());
        assertTimeoutPreemptively(Duration.ofSeconds(10), () -> Secrets.hide(Secrets.USUAL.mask(text)));
    }

    @Test
    void survivesAnyText() {
        List<String> pieces = List.of(
                "token|pass|\"|'|\\|:|=| |\n|n|{|}|(|)|[|,|<|>|/|://|@|-|Key (|Failing row contains (|).".split("\\|"));
        Random random = new Random(1);
        for (int round = 0; round < 20_000; round++) {
            StringBuilder text = new StringBuilder();
            random.ints(12, 0, pieces.size()).forEach(piece -> text.append(pieces.get(piece)));
            assertThat(Secrets.USUAL.mask(text.toString())).isNotEmpty();
        }
    }
}

package weir.db.libpq;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The libpq settings that Weir supports, each with its environment variable and any fixed list of values. */
public enum Keyword {
    HOST("PGHOST"),
    HOSTADDR("PGHOSTADDR"),
    PORT("PGPORT"),
    DBNAME("PGDATABASE"),
    USER("PGUSER"),
    SERVICE("PGSERVICE"),
    PASSWORD("PGPASSWORD"),
    PASSFILE("PGPASSFILE"),
    OPTIONS("PGOPTIONS"),
    CONNECT_TIMEOUT("PGCONNECT_TIMEOUT"),
    TARGET_SESSION_ATTRS(
            "PGTARGETSESSIONATTRS",
            "any",
            "read-write",
            "read-only",
            "primary",
            "standby",
            "prefer-standby",
            "prefer-primary"),
    LOAD_BALANCE_HOSTS("PGLOADBALANCEHOSTS", "disable", "random"),
    REQUIRE_AUTH("PGREQUIREAUTH"),
    REQUIREPEER("PGREQUIREPEER"),
    CHANNEL_BINDING("PGCHANNELBINDING", "disable", "prefer", "require"),
    GSSENCMODE("PGGSSENCMODE", "disable", "prefer", "require"),
    SSLMODE("PGSSLMODE", "disable", "allow", "prefer", "require", "verify-ca", "verify-full"),
    SSLNEGOTIATION("PGSSLNEGOTIATION", "postgres", "direct"),
    SSLROOTCERT("PGSSLROOTCERT"),
    SSLCRL("PGSSLCRL"),
    SSLCRLDIR("PGSSLCRLDIR"),
    SSLCERT("PGSSLCERT"),
    SSLKEY("PGSSLKEY"),
    SSLPASSWORD(""),
    SSLCERTMODE("PGSSLCERTMODE", "disable", "allow", "require"),
    SSLSNI("PGSSLSNI", "0", "1"),
    SSL_MIN_PROTOCOL_VERSION("PGSSLMINPROTOCOLVERSION", "TLSv1", "TLSv1.1", "TLSv1.2", "TLSv1.3"),
    SSL_MAX_PROTOCOL_VERSION("PGSSLMAXPROTOCOLVERSION", "TLSv1.2", "TLSv1.3");

    public static final List<Keyword> PLACE = List.of(HOST, HOSTADDR, PORT, DBNAME, USER, SERVICE);
    static final List<Keyword> FILES = List.of(PASSFILE, SSLROOTCERT, SSLCRL, SSLCRLDIR, SSLCERT, SSLKEY);
    public static final List<Keyword> SECRETS = List.of(PASSWORD, SSLPASSWORD);

    private final String variable;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> choices;

    Keyword(String variable, String... choices) {
        this.variable = variable;
        this.choices = List.of(choices);
    }

    /** Finds a keyword, ignoring letter case, spaces and underscores. That covers most JDBC and .NET spellings. */
    static Optional<Keyword> find(String name) {
        return Arrays.stream(values())
                .filter(keyword -> normalise(keyword.name()).equals(normalise(name)))
                .findFirst();
    }

    static String normalise(String word) {
        return word.replaceAll("[\\s_-]", "").toLowerCase(Locale.ROOT);
    }

    String variable() {
        return variable;
    }

    /** Empty if the value is free text. */
    public List<String> choices() {
        return choices;
    }

    /** As libpq spells it. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}

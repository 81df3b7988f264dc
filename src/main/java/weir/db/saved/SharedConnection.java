package weir.db.saved;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weir.db.libpq.Access;
import weir.db.libpq.Keyword;
import weir.db.libpq.LibpqEnvironment;
import weir.db.libpq.Source;
import weir.model.UsageException;
import weir.store.JsonFiles;

/**
 * The part of a connection that a team may share: where the queue is and how to read it. Login, secrets, commands,
 * files and the switch for actions are each person's own. They are dropped when it is written, and again when it is read.
 */
public final class SharedConnection {
    private static final List<Keyword> SHARED = List.of(
            Keyword.HOST,
            Keyword.HOSTADDR,
            Keyword.PORT,
            Keyword.DBNAME,
            Keyword.CONNECT_TIMEOUT,
            Keyword.TARGET_SESSION_ATTRS,
            Keyword.LOAD_BALANCE_HOSTS,
            Keyword.REQUIRE_AUTH,
            Keyword.CHANNEL_BINDING,
            Keyword.SSLMODE,
            Keyword.SSLNEGOTIATION,
            Keyword.SSLSNI,
            Keyword.SSL_MIN_PROTOCOL_VERSION,
            Keyword.SSL_MAX_PROTOCOL_VERSION);

    private SharedConnection() {}

    public static String write(Profile profile) {
        Profile shared = sharedPart(profile);
        return JsonFiles.MAPPER.writeValueAsString(SavedConnection.of(shared, Source::toString));
    }

    /** Throws Jackson's exception or a {@link UsageException} if the JSON is not a connection's. */
    public static Profile read(String json) {
        Profile shared = sharedPart(
                JsonFiles.MAPPER.readValue(json, SavedConnection.class).asWritten(LibpqEnvironment.current()));
        // Checks the name.
        return shared.named(SavedConnection.of(shared, Source::toString).name());
    }

    public static Profile sharedPart(Profile profile) {
        String ssh = profile.source().access().ssh();
        Access host = new Access(ssh == null ? null : ssh.replaceFirst("^(ssh://)?(.*@)?", ""), null, null);
        Source primary = profile.primary();
        return profile.withSources(
                        sharedPart(profile.source()).with(host), primary == null ? null : sharedPart(primary))
                .withActions(false)
                .withPasswordFrom(PasswordSource.PGPASS)
                .withTeam(null);
    }

    private static Source sharedPart(Source source) {
        Source shared = new Source(Map.of());
        for (Keyword keyword : SHARED) {
            shared = shared.with(keyword, source.get(keyword).orElse(""));
        }
        // Spelt out, so that nobody's variables or user name can lead elsewhere.
        return shared.with(Keyword.HOST, source.host())
                .with(Keyword.PORT, source.port())
                .with(Keyword.DBNAME, source.database())
                .with(Keyword.SSLROOTCERT, source.says(Keyword.SSLROOTCERT, "system") ? "system" : "");
    }

    /** Whether both name the same servers and database. A person may need an SSH host where the team does not, or none. */
    public static boolean isSamePlace(Profile one, Profile other) {
        String ssh = sharedPart(one).source().access().ssh();
        String otherSsh = sharedPart(other).source().access().ssh();
        return place(one.source()).equals(place(other.source()))
                && place(one.primary()).equals(place(other.primary()))
                && (ssh == null || otherSsh == null || ssh.equals(otherSsh));
    }

    private static List<String> place(@Nullable Source source) {
        return source == null
                ? List.of()
                : List.of(source.host(), source.get(Keyword.HOSTADDR).orElse(""), source.port(), source.database());
    }

    /** A shared connection with the login of a person's earlier one. At a new place, only the user name is carried over. */
    public static Profile withLoginOf(Profile shared, @Nullable Profile earlier) {
        if (earlier == null) {
            return shared;
        }
        return isSamePlace(shared, earlier)
                ? shared.withSources(earlier.source(), earlier.primary()).withPasswordFrom(earlier.passwordFrom())
                : withUser(shared, earlier.source().user());
    }

    public static Profile withUser(Profile profile, String user) {
        Source primary = profile.primary();
        return profile.withSources(
                profile.source().with(Keyword.USER, user), primary == null ? null : primary.with(Keyword.USER, user));
    }
}

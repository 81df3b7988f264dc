package weir.db.saved;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weir.db.libpq.Access;
import weir.db.libpq.Keyword;
import weir.db.libpq.LibpqEnvironment;
import weir.db.libpq.ServiceFile;
import weir.db.libpq.Source;
import weir.db.libpq.SourceParser;
import weir.db.libpq.SourceSettings;
import weir.model.Answers;
import weir.model.Delivery;
import weir.model.JobState;
import weir.model.Spelling;
import weir.model.UsageException;

/** One entry of {@code connections.json}, as it is written there. */
record SavedConnection(
        @JsonProperty(required = true) String name,
        @JsonProperty(required = true) String source,
        @Nullable String primary,
        @Nullable String table,
        @Nullable String mapping,
        @Nullable String queue,
        @Nullable Delivery delivery,
        @Nullable String zone,
        @Nullable Map<String, String> states,
        boolean actions,
        boolean production,
        @Nullable String colour,
        @Nullable String passwordFrom,
        @Nullable String passwordCommand,
        @Nullable String ssh,
        @Nullable String sshConfig) {
    private static final int MAX_NAME = 100;
    private static final Pattern SINCE_SECOND_FORMAT = Pattern.compile("\\bhost=\\S*/|=prefer-primary");

    SavedConnection {
        if (Objects.isNull(name) || name.isBlank() || Objects.isNull(source)) {
            throw new UsageException("A connection needs a name and a source.");
        }
        name = tidy(name);
        choice(ProfileColour.NONE, colour, "colour");
        choice(PasswordSource.PGPASS, passwordFrom, "password_from");
    }

    static SavedConnection of(Profile profile, LibpqEnvironment environment) {
        return of(profile, source -> written(source, environment));
    }

    static SavedConnection of(Profile profile, Function<Source, String> written) {
        String name = profile.name().strip();
        if (!name.matches("\\P{Cntrl}{1," + MAX_NAME + "}") || Source.isAddress(name)) {
            throw new UsageException("A connection needs a name: one line of at most " + MAX_NAME
                    + " characters, without = or :// in it.");
        }
        Source primary = profile.primary();
        Access access = profile.source().access();
        Map<String, String> words = new LinkedHashMap<>();
        profile.answers().meanings().forEach((value, state) -> words.put(value, state.word()));
        return new SavedConnection(
                name,
                written.apply(profile.source()),
                primary == null ? null : written.apply(primary),
                profile.table(),
                profile.mapping(),
                profile.queue(),
                profile.delivery(),
                profile.answers().get(Answers.Setting.ZONE).orElse(null),
                words.isEmpty() ? null : words,
                profile.actions(),
                profile.production(),
                profile.colour() == ProfileColour.NONE ? null : profile.colour().toString(),
                profile.passwordFrom() == PasswordSource.PGPASS
                        ? null
                        : profile.passwordFrom().toString(),
                access.passwordCommand(),
                access.ssh(),
                access.sshConfig());
    }

    /** Whether a Weir that knows only format 1 can read it. */
    boolean fitsFirstFormat() {
        return zone == null
                && states == null
                && ssh == null
                && passwordCommand == null
                && !SINCE_SECOND_FORMAT.matcher(source + " " + primary).find();
    }

    /** Writes out the usual port, database and user, but omits what a libpq service supplies, so that edits to it apply. */
    private static String written(Source source, LibpqEnvironment environment) {
        String service = source.get(Keyword.SERVICE).orElse(null);
        if (service == null) {
            return source.with(Keyword.HOST, source.namesNoHost() ? "" : source.host())
                    .with(Keyword.PORT, source.port())
                    .with(Keyword.DBNAME, source.database())
                    .with(Keyword.USER, source.user())
                    .toString();
        }
        Source own = source;
        try {
            SourceSettings inherited = ServiceFile.find(service, environment);
            for (Keyword keyword : Keyword.values()) {
                own = own.get(keyword).equals(inherited.get(keyword)) ? own.with(keyword, "") : own;
            }
            return own.toString();
        } catch (UsageException serviceGone) {
            return source.toString();
        }
    }

    /** Ready to connect. No variable can point it at another place, or supply a password that it keeps elsewhere. */
    Profile resolved(LibpqEnvironment environment) {
        boolean likeLibpq = choice(PasswordSource.PGPASS, passwordFrom, "") == PasswordSource.PGPASS;
        LibpqEnvironment allowed = environment.without(Keyword.PLACE).without(likeLibpq ? List.of() : Keyword.SECRETS);
        Profile profile = profile(text -> SourceParser.parse(text, allowed));
        return profile.passwordFrom() == PasswordSource.ASK ? profile.withSecret(Keyword.PASSWORD, "") : profile;
    }

    /** With nothing from a service or a variable. */
    Profile asWritten(LibpqEnvironment environment) {
        return profile(text -> SourceParser.read(text, environment).source());
    }

    private Profile profile(Function<String, Source> parser) {
        try {
            return new Profile(
                    name,
                    parser.apply(source).with(new Access(ssh, sshConfig, passwordCommand)),
                    primary == null ? null : parser.apply(primary),
                    table,
                    mapping,
                    actions,
                    production,
                    choice(ProfileColour.NONE, colour, ""),
                    choice(PasswordSource.PGPASS, passwordFrom, ""),
                    queue,
                    answers(),
                    null);
        } catch (UsageException wrong) {
            throw new UsageException("The saved connection \"" + name + "\" cannot be used. " + wrong.getMessage());
        }
    }

    private Answers answers() {
        Map<String, JobState> meanings = new LinkedHashMap<>();
        if (states != null) {
            states.forEach((value, word) -> meanings.put(value, JobState.parse(String.valueOf(word))));
        }
        return Answers.NONE
                .withMeanings(meanings)
                .with(delivery)
                .with(Answers.Setting.ZONE, Objects.toString(zone, ""));
    }

    boolean isCalled(String other) {
        return name.equalsIgnoreCase(tidy(other));
    }

    /** Text copied from a web page brings no-break spaces, which nobody could type again. */
    private static String tidy(String name) {
        return name.replace('\u00A0', ' ').strip();
    }

    private static <E extends Enum<E>> E choice(E usual, @Nullable String word, String key) {
        List<E> all = List.of(usual.getDeclaringClass().getEnumConstants());
        return word == null || word.isBlank()
                ? usual
                : Spelling.find(word, all, Enum::name)
                        .orElseThrow(() -> new UsageException(key + " must be one of " + all + "."));
    }
}

package weir.db.saved;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weir.db.libpq.Access;
import weir.db.libpq.Keyword;
import weir.db.libpq.Source;
import weir.model.Answers;
import weir.model.Delivery;

/**
 * A connection as the user thinks of it: which queue, and what may be done to it.
 *
 * @param primary where actions go when {@code source} is a standby
 * @param table chooses among several queues, as {@code NAME} or {@code SCHEMA.NAME}
 * @param mapping a preset's name or a mapping file's path
 * @param actions whether someone has enabled actions; without that the connection is read-only
 * @param production whether every action asks for its count to be typed
 * @param queue one named queue, where the table holds several
 * @param answers what a person has said of the table: its delivery, its time zone and its states
 * @param team a team's store for this run, in place of the one that was joined. It is never saved
 */
public record Profile(
        String name,
        Source source,
        @Nullable Source primary,
        @Nullable String table,
        @Nullable String mapping,
        boolean actions,
        boolean production,
        ProfileColour colour,
        PasswordSource passwordFrom,
        @Nullable String queue,
        Answers answers,
        @Nullable Source team) {
    /** A read-only connection that finds its queue by itself. */
    public static Profile of(Source source) {
        return new Profile(
                source.database(),
                source,
                null,
                null,
                null,
                false,
                false,
                ProfileColour.NONE,
                PasswordSource.PGPASS,
                null,
                Answers.NONE,
                null);
    }

    public Profile named(String name) {
        return new Profile(
                name, source, primary, table, mapping, actions, production, colour, passwordFrom, queue, answers, team);
    }

    public Profile withSources(Source source, @Nullable Source primary) {
        return new Profile(
                name, source, primary, table, mapping, actions, production, colour, passwordFrom, queue, answers, team);
    }

    /** An answer about one table says nothing of another, so it goes if either changes. */
    public Profile withQueue(@Nullable String newTable, @Nullable String newMapping) {
        Answers kept = Objects.equals(table, newTable) && Objects.equals(mapping, newMapping) ? answers : Answers.NONE;
        return new Profile(
                name,
                source,
                primary,
                newTable,
                newMapping,
                actions,
                production,
                colour,
                passwordFrom,
                queue,
                kept,
                team);
    }

    public @Nullable Delivery delivery() {
        return answers.get(Answers.Setting.DELIVERY).map(Delivery::parse).orElse(null);
    }

    public Profile withDelivery(@Nullable Delivery delivery) {
        return withAnswers(answers.with(Answers.Setting.DELIVERY, delivery == null ? "" : delivery.word()));
    }

    public Profile withAnswers(Answers answers) {
        return new Profile(
                name, source, primary, table, mapping, actions, production, colour, passwordFrom, queue, answers, team);
    }

    public Profile withNamedQueue(@Nullable String queue) {
        return new Profile(
                name, source, primary, table, mapping, actions, production, colour, passwordFrom, queue, answers, team);
    }

    public Profile withActions(boolean actions) {
        return new Profile(
                name, source, primary, table, mapping, actions, production, colour, passwordFrom, queue, answers, team);
    }

    public Profile withProduction(boolean production) {
        return new Profile(
                name, source, primary, table, mapping, actions, production, colour, passwordFrom, queue, answers, team);
    }

    public Profile withColour(ProfileColour colour) {
        return new Profile(
                name, source, primary, table, mapping, actions, production, colour, passwordFrom, queue, answers, team);
    }

    public Profile withPasswordFrom(PasswordSource passwordFrom) {
        return new Profile(
                name, source, primary, table, mapping, actions, production, colour, passwordFrom, queue, answers, team);
    }

    public Profile withTeam(@Nullable Source team) {
        return new Profile(
                name, source, primary, table, mapping, actions, production, colour, passwordFrom, queue, answers, team);
    }

    public Profile with(Access access) {
        return withSources(source.with(access), primary);
    }

    /** With the source's password, or its key's passphrase. */
    public Profile withSecret(Keyword secret, String value) {
        return withSources(source.with(secret, value), primary);
    }

    /** The primary, reached as the source is. A standby has its primary's roles, so one password serves both. */
    public @Nullable Source primaryLogin() {
        if (primary == null) {
            return null;
        }
        Source reached = primary.with(source.access());
        return primary.user().equals(source.user())
                ? reached.withSecretsOf(source).withSecretsOf(primary)
                : reached;
    }

    /** With the passwords of an earlier form of this connection, where it has none and the place is the same. */
    public Profile withSecretsOf(Profile earlier) {
        if (!source.access().via().equals(earlier.source.access().via())) {
            return this;
        }
        return withSources(inherit(source, earlier.source), primary == null ? null : inherit(primary, earlier.primary));
    }

    private static Source inherit(Source now, @Nullable Source earlier) {
        return earlier != null && place(now).equals(place(earlier))
                ? now.withSecretsOf(earlier).withSecretsOf(now)
                : now;
    }

    /** Whether both name the same addresses, role, table and mapping. It compares settings, where a {@link
     * weir.model.QueueIdentity} needs a connection, so that no switch or password follows a connection to a new address. */
    public boolean hasSameTarget(Profile other) {
        return place(source).equals(place(other.source))
                && place(primary).equals(place(other.primary))
                && Objects.equals(table, other.table)
                && Objects.equals(mapping, other.mapping);
    }

    private static String place(@Nullable Source source) {
        return source == null
                ? ""
                : source.describe() + " " + source.get(Keyword.HOSTADDR).orElse("") + " "
                        + source.access().sshConfig();
    }
}

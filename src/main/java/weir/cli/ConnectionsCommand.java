package weir.cli;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import weir.db.libpq.Access;
import weir.db.libpq.Source;
import weir.db.saved.PasswordSource;
import weir.db.saved.Profile;
import weir.db.saved.ProfileColour;
import weir.db.saved.SavedConnections;
import weir.model.Answers;
import weir.secrets.Secrets;
import weir.service.QueueProbe;
import weir.service.SavedQueueRule;

@Command(name = "connections", description = "Lists, adds, edits and removes saved connections.")
final class ConnectionsCommand extends BaseCommand implements Runnable {

    /** What {@code add} and {@code edit} can say of a connection. */
    static final class ProfileOptions {
        @Mixin
        private final QueueOptions queue = new QueueOptions();

        @Option(
                names = {"--colour", "--color"},
                paramLabel = "COLOUR",
                description = "One of ${COMPLETION-CANDIDATES}.")
        private @Nullable ProfileColour colour;

        @Option(names = "--production", negatable = true, description = "Have every action ask for its count.")
        private @Nullable Boolean production;

        @Option(names = "--actions", negatable = true, description = "Allow actions. Otherwise it is read-only.")
        private @Nullable Boolean actions;

        @Option(
                names = "--password-from",
                paramLabel = "PLACE",
                description = "One of ${COMPLETION-CANDIDATES}. The default is pgpass.")
        private @Nullable PasswordSource passwordFrom;

        @Option(names = "--no-check", description = "Save without connecting first.")
        private boolean unchecked;

        /** Actions were enabled for one queue, so an edit that points elsewhere starts read-only again. */
        Profile applyTo(Profile old, Source source) {
            Profile moved = old.withSources(source.with(old.source().access()), old.primary());

            Profile edited = queue.applyTo(moved.hasSameTarget(old) ? moved : moved.withAnswers(Answers.NONE));
            return edited.withColour(Objects.requireNonNullElse(colour, old.colour()))
                    .withProduction(Objects.requireNonNullElse(production, old.production()))
                    .withActions(
                            Objects.requireNonNullElse(actions, old.actions() && SavedQueueRule.covers(old, edited)))
                    .withPasswordFrom(Objects.requireNonNullElse(passwordFrom, old.passwordFrom()));
        }
    }

    record ProfileJson(
            String name,
            String source,
            @Nullable String primary,
            @Nullable String table,
            @Nullable String mapping,
            @Nullable String queue,
            @Nullable String delivery,
            boolean actions,
            boolean production,
            String colour,
            String passwordFrom,
            @Nullable String passwordCommand,
            @Nullable String ssh,
            @Nullable String sshConfig) {
        static ProfileJson of(Profile profile) {
            Access access = profile.source().access();
            return new ProfileJson(
                    profile.name(),
                    profile.source().toString(),
                    Objects.toString(profile.primary(), null),
                    profile.table(),
                    profile.mapping(),
                    profile.queue(),
                    profile.delivery() == null ? null : profile.delivery().word(),
                    profile.actions(),
                    profile.production(),
                    profile.colour().toString(),
                    profile.passwordFrom().toString(),
                    access.passwordCommand() == null ? null : Secrets.hide(access.passwordCommand()),
                    access.ssh(),
                    access.sshConfig());
        }
    }

    @Override
    public void run() {
        list(false);
    }

    @Command(description = "Lists the saved connections, most recently used first.")
    void list(@Option(names = "--json", description = "Print one line of JSON.") boolean json) {
        List<Profile> all = saved().all();
        if (json) {
            out().println(Json.of(all.stream().map(ProfileJson::of).toList()));
        } else if (all.isEmpty()) {
            out().println("No connection is saved. Add one with \"weir connections add NAME SOURCE\".");
        } else {
            TextColumns.aligned(all.stream()
                            .map(each -> TextColumns.row(each.name(), summary(each)))
                            .toList())
                    .forEach(out()::println);
        }
    }

    @Command(description = "Connects, finds the queue, and saves the connection without its password.")
    void add(
            @Parameters(paramLabel = "NAME") String name,
            @Parameters(paramLabel = "SOURCE", description = "A URL or a libpq key=value string.") String address,
            @Mixin ProfileOptions options) {
        Source source = Source.parse(address);
        Profile profile = options.applyTo(Profile.of(source).named(name), source);
        Profile working = options.unchecked ? profile : check(profile);
        saved().add(profile);
        finish(working);
    }

    @Command(description = "Changes a saved connection. What is not named stays as it is.")
    void edit(
            @Parameters(paramLabel = "NAME") String name,
            @Option(names = "--name", paramLabel = "NAME", description = "A new name.") @Nullable String newName,
            @Option(names = "--source", paramLabel = "SOURCE", description = "A new address.") @Nullable String address,
            @Mixin ProfileOptions options) {
        Profile old = saved().listed(name);
        Source moved = address == null ? null : Source.parse(address);
        Profile edited = options.applyTo(old, Objects.requireNonNullElse(moved, old.source()))
                .named(Objects.requireNonNullElse(newName, old.name()));
        boolean reconnects = moved != null
                || !edited.hasSameTarget(old)
                || edited.passwordFrom() != old.passwordFrom()
                || !edited.source().access().equals(old.source().access());
        Profile working = reconnects && !options.unchecked
                ? check(edited.withSources(moved == null ? saved().resolve(name).source() : moved, edited.primary())
                        .with(edited.source().access()))
                : edited;
        saved().update(
                        name,
                        now -> options.applyTo(now, Objects.requireNonNullElse(moved, now.source()))
                                .named(edited.name()));
        login().passwords().forget(old, saved().all());
        finish(working);
    }

    @Command(description = "Forgets a saved connection and its password. Nothing changes in its database.")
    void remove(@Parameters(paramLabel = "NAME") String name) {
        Profile gone = saved().listed(name);
        saved().remove(name);
        login().passwords().forget(gone, saved().all());
        out().println("Removed " + gone.name() + ".");
    }

    private Profile check(Profile profile) {
        Profile working = login().complete(profile);
        QueueProbe.Found found = QueueProbe.test(working);
        out().println("Found the queue " + found.queue().name() + ". "
                + found.encryption().describe() + ".");
        return working;
    }

    private void finish(Profile working) {
        login().passwords().remember(working);
        Profile stored = saved().listed(working.name());
        out().println("Saved " + stored.name() + ": " + summary(stored));
        if (stored.passwordFrom() == PasswordSource.PGPASS
                && working.source().password() != null
                && stored.source().password() == null) {
            out().println("Its password is not saved. Put it in ~/.pgpass, or edit the connection with"
                    + " --password-from keychain.");
        }
    }

    private static String summary(Profile profile) {
        return profile.source().describe() + "  "
                + (profile.table() == null ? "" : profile.table() + ", ")
                + (profile.production() ? "production, " : "")
                + (profile.actions() ? "actions enabled" : "read-only")
                + (profile.colour() == ProfileColour.NONE ? "" : ", " + profile.colour())
                + ", password: "
                + (profile.source().access().passwordCommand() == null ? profile.passwordFrom() : "command");
    }

    private SavedConnections saved() {
        return new SavedConnections(home());
    }

    private TerminalLogin login() {
        return TerminalLogin.of(err());
    }
}

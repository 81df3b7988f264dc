package weir.cli;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import weir.db.libpq.Source;
import weir.db.saved.PasswordSource;
import weir.db.saved.Profile;
import weir.db.saved.SavedConnections;
import weir.db.saved.SharedConnection;
import weir.model.Format;
import weir.model.UsageException;
import weir.service.QueueProbe;
import weir.service.QueueService;
import weir.service.TeamService;
import weir.team.TeamConnection;
import weir.team.TeamSchema;

@Command(
        name = "team",
        description = "Sets up or joins a team's store, and shares connections, rules and history through it.",
        subcommands = {TeamRulesCommand.class, TeamImportCommand.class})
final class TeamCommand extends BaseCommand implements Runnable {
    record SharedJson(
            String name,
            String source,
            @Nullable String ssh,
            @Nullable String table,
            @Nullable String queue,
            boolean production,
            String sharedBy,
            String state) {
        static SharedJson of(TeamConnection shared) {
            Profile profile = SharedConnection.sharedPart(shared.offered());
            return new SharedJson(
                    profile.name(),
                    profile.source().toString(),
                    profile.source().access().ssh(),
                    profile.table(),
                    profile.queue(),
                    profile.production(),
                    shared.sharedBy(),
                    shared.state().word());
        }
    }

    @Override
    public void run() {
        list(false);
    }

    @Command(
            description =
                    "Creates the team's schema in a database, or upgrades it, and prints the grants to run there.")
    void init(@Parameters(paramLabel = "URL") String address, @Mixin AccessOptions access) {
        Source owner = access.applyTo(TeamOption.parse(address));
        int before = login().logIn(Profile.of(owner), profile -> TeamService.init(profile.source()));
        String done = before == 0 ? "Created" : before < TeamSchema.FORMAT ? "Upgraded" : "Left";
        err().println(done + " the schema \"weir\" in " + owner.describe() + ", in format " + TeamSchema.FORMAT
                + ". Weir has granted nothing. Run this there, as a role that may create roles:");
        out().println(TeamSchema.grants());
    }

    @Command(description = "Uses that store from now on, in the window too, and trusts its maintainers' mappings.")
    void join(@Parameters(paramLabel = "URL") String address, @Mixin AccessOptions access) {
        Source store = login().complete(Profile.of(access.applyTo(TeamOption.parse(address))))
                .source();
        teams().join(store, login().passwords());
        out().println("Joined the team at " + store.describe() + ".");
        list(false);
    }

    @Command(description = "Stops using the team's store. Nothing changes in it, and saved connections stay.")
    void leave() {
        boolean wasMember = teams().joined().isPresent();
        teams().leave(login().passwords(), saved().all());
        out().println(wasMember ? "Left the team." : "No team had been joined.");
    }

    @Command(description = "Lists the connections that the joined team shares.")
    void list(@Option(names = "--json", description = "Print one line of JSON.") boolean json) {
        List<TeamConnection> all = teams().connections(err()::println);
        if (json) {
            out().println(Json.of(all.stream().map(SharedJson::of).toList()));
        } else if (all.isEmpty()) {
            out().println("The team shares no connection yet. A maintainer adds one with \"weir team share NAME\".");
        } else {
            TextColumns.aligned(all.stream()
                            .map(each -> TextColumns.row(each.offered().name(), each.place(), state(each)))
                            .toList())
                    .forEach(out()::println);
        }
    }

    private static String state(TeamConnection shared) {
        return switch (shared.state()) {
            case NEW -> "not accepted yet: see \"weir team accept\"";
            case ACCEPTED -> "accepted";
            case CHANGED -> "differs from your saved one: accept it again";
            case MOVED -> "your saved one leads elsewhere: accept it again";
        };
    }

    @Command(description = "Publishes saved connections with their mappings, and without logins, secrets or commands.")
    void share(@Parameters(paramLabel = "NAME", arity = "1..*") List<String> names, @Mixin TeamOption team) {
        for (String name : names) {
            Profile profile = saved().resolve(saved().listed(name).name()).withTeam(team.value());
            // Opened first, so that what is shared is known to work.
            try (QueueService queue = login().logIn(profile, each -> QueueService.openToRead(home(), each))) {
                teams().share(profile);
                queue.team().register();
            }
            out().println("Shared " + profile.name() + ".");
        }
    }

    @Command(description = "Stops sharing a connection. Its history stays, and so do the copies that people accepted.")
    void unshare(@Parameters(paramLabel = "NAME") String name, @Mixin TeamOption team) {
        UsageException.throwIf(!teams().unshare(name, team.value()), "The team shares no connection of that name.");
        out().println("No longer shared.");
    }

    @Command(
            description = "Saves shared connections with your own login. Without --yes, it only shows where they lead.")
    void accept(
            @Parameters(paramLabel = "NAME", arity = "1..*") List<String> names,
            @Option(names = "--user", paramLabel = "ROLE", description = "Your role in the queue's database.") @Nullable
                    String user,
            @Mixin AccessOptions access,
            @Option(names = "--password-from", paramLabel = "PLACE", description = "One of ${COMPLETION-CANDIDATES}.")
                    @Nullable
                    PasswordSource passwordFrom,
            @Option(names = "--actions", description = "Allow actions. Otherwise it is read-only.") boolean actions,
            @Option(names = "--yes", description = "Log in there, and save.") boolean yes) {
        List<TeamConnection> all = teams().connections(err()::println);
        for (TeamConnection shared :
                names.stream().map(name -> named(all, name)).toList()) {
            Profile offered =
                    user == null ? shared.offered() : SharedConnection.withUser(shared.offered(), user.strip());
            Profile profile = offered.withSources(access.applyTo(offered.source()), offered.primary())
                    .withPasswordFrom(Objects.requireNonNullElse(passwordFrom, offered.passwordFrom()))
                    .withActions(actions);
            out().println(Format.printable(profile.name() + ", shared by " + shared.sharedBy() + ", logs in to "
                    + profile.source().describe()
                    + (profile.primary() == null
                            ? ""
                            : " and " + profile.primary().describe())
                    + ", with sslmode=" + profile.source().sslMode() + "."
                    + (shared.saved() == null
                            ? ""
                            : " It replaces your saved one, to "
                                    + shared.saved().source().describe() + ".")));
            if (yes) {
                Profile working = login().complete(saved().asSaved(profile));
                QueueProbe.test(working);
                saved().save(profile);
                login().passwords().remember(working);
                out().println("Saved " + profile.name() + ".");
            }
        }
        if (!yes) {
            out().println("Nothing was sent or saved. If your password may go there, add --yes.");
        }
    }

    private static TeamConnection named(List<TeamConnection> all, String name) {
        return all.stream()
                .filter(each -> each.offered().name().equalsIgnoreCase(name.strip()))
                .findFirst()
                .orElseThrow(() -> new UsageException(
                        "The team shares no connection of that name. \"weir team list\" lists them."));
    }

    private TeamService teams() {
        return new TeamService(home());
    }

    private SavedConnections saved() {
        return new SavedConnections(home());
    }

    private TerminalLogin login() {
        return TerminalLogin.of(err());
    }
}

package weir.service;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import weir.db.libpq.Keyword;
import weir.db.libpq.Source;
import weir.db.saved.PasswordSource;
import weir.db.saved.Profile;
import weir.db.saved.SavedPasswords;
import weir.model.DatabaseException;
import weir.model.UsageException;
import weir.store.AppFolders;
import weir.team.Membership;
import weir.team.SharedConnections;
import weir.team.Team;
import weir.team.TeamConnection;
import weir.team.TeamSchema;

/** What a front can do with a team, apart from any one queue. Every method blocks. */
public record TeamService(AppFolders home) {
    /** Creates the team's schema or brings it up to date. Returns the format that it had; 0 for none. */
    public static int init(Source owner) {
        return TeamSchema.create(owner);
    }

    static UsageException noTeam() {
        return new UsageException("There is no team. Join one with \"weir team join URL\", or give --team URL.");
    }

    /** The way to the store of the team that was joined. */
    public Optional<Profile> joined() {
        return new Membership(home).joined();
    }

    /**
     * Joins once the store has let this login in, and will again with what is saved. A password that was given goes in
     * the keychain.
     */
    public void join(Source store, SavedPasswords passwords) {
        check(store);
        boolean hasSecret =
                Keyword.SECRETS.stream().anyMatch(secret -> store.get(secret).isPresent());
        Profile profile =
                Profile.of(store).withPasswordFrom(hasSecret ? PasswordSource.KEYCHAIN : PasswordSource.PGPASS);
        if (hasSecret) {
            passwords.remember(profile);
            Source later = passwords
                    .fill(profile.withSecret(Keyword.PASSWORD, "").withSecret(Keyword.SSLPASSWORD, ""))
                    .source();
            try {
                check(later);
            } catch (DatabaseException refused) {
                throw SavedPasswords.wantedBy(refused).isEmpty()
                        ? refused
                        : new UsageException(
                                "The password works, but Weir has no keychain to keep it in. Put it in ~/.pgpass, or"
                                        + " give a password command, and join again.");
            }
        }
        new Membership(home).join(profile);
    }

    private void check(Source store) {
        try (Team team = Team.at(home, store)) {
            team.check();
        }
    }

    public void leave(SavedPasswords passwords, List<Profile> saved) {
        Optional<Profile> left = joined();
        new Membership(home).leave();
        left.ifPresent(store -> passwords.forget(store, saved));
    }

    /** The joined team's connections. It brings their mappings up to date; {@code unreadable} hears of any left out. */
    public List<TeamConnection> connections(Consumer<String> unreadable) {
        try (Team team = Team.open(home, null)
                .orElseThrow(
                        () -> new UsageException("No team has been joined. Join one with \"weir team join URL\"."))) {
            return new SharedConnections(team).refresh(unreadable);
        }
    }

    /** Fetches the newest form of any mapping that these have from the team. If the store is down, the last one holds. */
    public void refreshMappingsOf(Collection<Profile> profiles) {
        try {
            if (profiles.stream().anyMatch(each -> SharedConnections.hasTeamsMapping(home, each))
                    && joined().isPresent()) {
                connections(_ -> {});
            }
        } catch (DatabaseException | UsageException down) {
            LoggerFactory.getLogger(TeamService.class).warn("Using the mappings that the team last published", down);
        }
    }

    /** Publishes a connection, less all that is personal, for the profile's team or else the joined one. */
    public void share(Profile profile) {
        try (Team team = Team.open(home, profile.team()).orElseThrow(TeamService::noTeam)) {
            SharedConnections shared = new SharedConnections(team);
            shared.share(profile);
            if (profile.team() == null) {
                // The maintainer has joined too, and so trusts what is published.
                List<TeamConnection> _ = shared.refresh(_ -> {});
            }
        }
    }

    /** Returns whether the team shared a connection of that name. */
    public boolean unshare(String name, @Nullable Source given) {
        try (Team team = Team.open(home, given).orElseThrow(TeamService::noTeam)) {
            return new SharedConnections(team).unshare(name);
        }
    }
}

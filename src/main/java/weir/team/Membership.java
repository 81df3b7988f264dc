package weir.team;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weir.action.TrustedMappings;
import weir.db.libpq.Access;
import weir.db.libpq.LibpqEnvironment;
import weir.db.libpq.Source;
import weir.db.saved.Profile;
import weir.db.saved.SavedConnections;
import weir.store.AppFolders;

/** Which team this person has joined: the way to its store, kept as a saved connection is, and so with no password. */
public record Membership(AppFolders home) {
    private static final String NAME = "team";

    private SavedConnections file() {
        return new SavedConnections(home.settings().resolve("team").resolve("store.json"), LibpqEnvironment.current());
    }

    public Optional<Profile> joined() {
        return file().named(NAME);
    }

    /** A given address that is the joined team's is reached as that is, unless it brings a way of its own. */
    Optional<Profile> choose(@Nullable Source given) {
        if (given == null) {
            return joined();
        }
        return joined().filter(store -> given.access().equals(Access.DIRECT)
                        && store.source().with(Access.DIRECT).describe().equals(given.describe()))
                .map(store -> store.withSources(given.with(store.source().access()), null))
                .or(() -> Optional.of(Profile.of(given)));
    }

    public void join(Profile store) {
        new TrustedMappings(home).setTeams(List.of());
        file().save(store.named(NAME));
    }

    /** The team's mappings stay, so that saved connections still open, but they are no longer trusted. */
    public void leave() {
        new TrustedMappings(home).setTeams(List.of());
        file().remove(NAME);
    }
}

package weir.team;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Consumer;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import weir.action.TrustedMappings;
import weir.db.saved.Profile;
import weir.db.saved.SavedConnections;
import weir.db.saved.SharedConnection;
import weir.mapping.spec.Mapping;
import weir.mapping.spec.MappingFiles;
import weir.model.Format;
import weir.model.UsageException;
import weir.secrets.Secrets;
import weir.store.AppFolders;
import weir.store.JsonFiles;
import weir.team.TeamConnection.State;
import weir.team.TeamDatabase.Lane;

/** The connections in a team's store, each with its mapping. All methods block. */
public record SharedConnections(Team team) {
    private static final int VERSION = 1;
    private static final int MAX_LISTED = 1000;

    record Stored(
            int version, JsonNode connection, @Nullable Mapping mapping) {}

    private record Row(String name, String data, String role) {}

    private static Path mappingsOf(AppFolders home) {
        return home.settings().resolve("team").resolve("mappings").toAbsolutePath();
    }

    /** Whether the profile reads a mapping that came from the team, which may have a newer one. */
    public static boolean hasTeamsMapping(AppFolders home, Profile profile) {
        return profile.mapping() != null
                && profile.mapping().startsWith(mappingsOf(home).toString());
    }

    /** Publishes the connection in place of any with its name. */
    public void share(Profile profile) {
        String named = profile.mapping();
        Mapping mapping = named == null || MappingFiles.isPreset(named) ? null : MappingFiles.named(named);
        Profile shared = mapping == null ? profile : withMapping(profile, null);
        String data = JsonFiles.MAPPER.writeValueAsString(
                new Stored(VERSION, JsonFiles.MAPPER.readTree(SharedConnection.write(shared)), mapping));
        UsageException.throwIf(
                holdsSecret(JsonFiles.MAPPER.readTree(data)),
                "\"" + profile.name()
                        + "\" or its mapping seems to hold a password or a key, so it was not shared. Take that out first.");
        TeamDatabase.needing(
                "weir_maintainer",
                () -> team.database().run(Lane.ALERTS, handle -> {
                    remove(handle, profile.name());
                    return handle.createUpdate("INSERT INTO connections (name, data) VALUES (:name, :data)")
                            .bind("name", profile.name())
                            .bind("data", data)
                            .execute();
                }));
    }

    private static boolean holdsSecret(JsonNode json) {
        return json.isString()
                ? !Secrets.USUAL.find(json.asString()).isEmpty()
                : json.valueStream().anyMatch(SharedConnections::holdsSecret);
    }

    /** Returns whether there was one of that name. */
    public boolean unshare(String name) {
        return TeamDatabase.needing(
                        "weir_maintainer", () -> team.database().run(Lane.ALERTS, handle -> remove(handle, name)))
                > 0;
    }

    private static int remove(Handle handle, String name) {
        return handle.createUpdate("DELETE FROM connections WHERE lower(name) = lower(:name)")
                .bind("name", name.strip())
                .execute();
    }

    /**
     * Lists the connections of the team that was joined. It also brings their mappings' files up to date, and trusts them.
     *
     * @param unreadable hears a sentence for each that is left out
     */
    public List<TeamConnection> refresh(Consumer<String> unreadable) {
        List<Row> rows = team.database()
                .run(
                        Lane.ALERTS,
                        handle -> handle.createQuery(
                                        "SELECT name, data, role FROM connections ORDER BY lower(name) LIMIT "
                                                + MAX_LISTED)
                                .map((row, _) -> new Row(row.getString(1), row.getString(2), row.getString(3)))
                                .list());
        List<Profile> saved = new SavedConnections(team.home()).all();
        List<Mapping> published = new ArrayList<>();
        List<TeamConnection> all = new ArrayList<>();
        for (Row row : rows) {
            try {
                all.add(compare(read(row, published), Format.printable(row.role()), saved));
            } catch (JacksonException | UsageException newerOrWrong) {
                unreadable.accept("The shared connection \"" + Format.printable(row.name()) + "\" cannot be used. "
                        + (newerOrWrong instanceof UsageException
                                ? newerOrWrong.getMessage()
                                : "It may be from a newer Weir."));
            }
        }
        new TrustedMappings(team.home()).setTeams(published);
        return all;
    }

    private Profile read(Row row, List<Mapping> published) {
        Stored stored = JsonFiles.MAPPER.readValue(row.data(), Stored.class);
        UsageException.throwIf(
                stored == null
                        || stored.version() != VERSION
                        || stored.connection() == null
                        || !stored.connection().isObject(),
                "It may be from a newer Weir.");
        Profile profile = SharedConnection.read(stored.connection().toString());
        Mapping mapping = stored.mapping();
        if (mapping == null) {
            UsageException.throwIf(
                    profile.mapping() != null && !MappingFiles.isPreset(profile.mapping()),
                    "It names a mapping that this Weir does not have.");
            return profile;
        }
        String name = profile.name().toLowerCase(Locale.ROOT);
        Path file = mappingsOf(team.home())
                .resolve(name.replaceAll("[^a-z0-9]+", "-") + "-"
                        + UUID.nameUUIDFromBytes(name.getBytes(StandardCharsets.UTF_8))
                                .toString()
                                .substring(0, 8) + ".json");
        if (!Files.exists(file) || !mapping.equals(mappingAt(file.toString()))) {
            MappingFiles.save(mapping, file);
        }
        published.add(mapping);
        return withMapping(profile, file.toString());
    }

    private static Profile withMapping(Profile profile, @Nullable String mapping) {
        return profile.withQueue(profile.table(), mapping).withAnswers(profile.answers());
    }

    private static @Nullable Mapping mappingAt(@Nullable String presetOrFile) {
        try {
            return presetOrFile == null ? null : MappingFiles.named(presetOrFile);
        } catch (UsageException goneOrWrong) {
            return null;
        }
    }

    private static TeamConnection compare(Profile shared, String sharedBy, List<Profile> saved) {
        Profile own = saved.stream()
                .filter(each -> each.name().equalsIgnoreCase(shared.name()))
                .findFirst()
                .orElse(null);
        return new TeamConnection(
                SharedConnection.withLoginOf(shared, own),
                sharedBy,
                own == null ? State.NEW : stateOf(shared, own),
                own);
    }

    private static State stateOf(Profile shared, Profile own) {
        if (!SharedConnection.isSamePlace(shared, own)) {
            return State.MOVED;
        }
        boolean same = Objects.equals(shared.table(), own.table())
                && Objects.equals(shared.queue(), own.queue())
                && shared.answers().equals(own.answers())
                && (own.production() || !shared.production())
                && Objects.equals(mappingAt(shared.mapping()), mappingAt(own.mapping()));
        return same ? State.ACCEPTED : State.CHANGED;
    }
}

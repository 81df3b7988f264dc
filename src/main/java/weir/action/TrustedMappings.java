package weir.action;

import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.SerializationFeature;
import weir.mapping.QueueConnection;
import weir.mapping.spec.Mapping;
import weir.store.AppFolders;
import weir.store.JsonFiles;

/** The mapping files whose SQL may write. Each is known by its content, so a changed one starts read-only again. */
public final class TrustedMappings {
    private static final int VERSION = 1;
    private static final int FINGERPRINT_BYTES = 16;

    /** The names of the trusted mappings, by fingerprint. */
    record Stored(int version, @Nullable Map<String, String> mappings) {}

    private final Path file;
    private final Path teamFile;
    private final String trustedForThisRun;

    public TrustedMappings(AppFolders home) {
        this(home, "");
    }

    /** Also trusts the mapping with that fingerprint, without remembering it. */
    public TrustedMappings(AppFolders home, String fingerprint) {
        this.file = home.settings().resolve("trusted-mappings.json");
        this.teamFile = home.settings().resolve("team").resolve("trusted-mappings.json");
        this.trustedForThisRun = fingerprint.strip();
    }

    /** A hash of the mapping as it was loaded, not of its file, which may have changed since. Whitespace does not count. */
    public static String fingerprint(Mapping mapping) {
        byte[] json = JsonFiles.MAPPER
                .writer()
                .with(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
                .writeValueAsBytes(mapping);
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(json), 0, FINGERPRINT_BYTES);
        } catch (NoSuchAlgorithmException everyJavaHasIt) {
            throw new IllegalStateException(everyJavaHasIt);
        }
    }

    /** Presets and detected mappings hold only Weir's own SQL. */
    public boolean covers(QueueConnection connection) {
        return connection.origin() != QueueConnection.Origin.FILE
                || isGranted(connection.queue().mapping());
    }

    public boolean isGranted(Mapping mapping) {
        String fingerprint = fingerprint(mapping);
        return fingerprint.equalsIgnoreCase(trustedForThisRun)
                || read(file).containsKey(fingerprint)
                || read(teamFile).containsKey(fingerprint);
    }

    /** Trusts what the maintainers of the joined team publish now, and no longer what they published before. */
    public void setTeams(List<Mapping> published) {
        Map<String, String> mappings = new TreeMap<>();
        published.forEach(mapping -> mappings.put(fingerprint(mapping), mapping.name()));
        if (!mappings.equals(read(teamFile))) {
            JsonFiles.write(teamFile, new Stored(VERSION, mappings));
        }
    }

    public void grant(Mapping mapping) {
        JsonFiles.locked(file, () -> {
            Map<String, String> mappings = new TreeMap<>(read(file));
            mappings.put(fingerprint(mapping), mapping.name());
            JsonFiles.write(file, new Stored(VERSION, mappings));
        });
    }

    /** Why an untrusted mapping may not write, and how to trust it. */
    String refusal(Mapping mapping) {
        return (trustedForThisRun.isEmpty()
                        ? "The mapping \"" + mapping.name()
                                + "\" is read-only until you trust it, since its SQL is code."
                        : "The mapping \"" + mapping.name() + "\" does not have the fingerprint " + trustedForThisRun
                                + ", so it may have changed.")
                + " Review it under Read-only in the window, or with \"weir sql\".";
    }

    private static Map<String, String> read(Path file) {
        return Files.exists(file)
                ? Objects.requireNonNullElse(
                        JsonFiles.read(file, Stored.class, VERSION).mappings(), Map.of())
                : Map.of();
    }
}

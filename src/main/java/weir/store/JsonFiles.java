package weir.store;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.exc.UnrecognizedPropertyException;
import tools.jackson.databind.exc.ValueInstantiationException;
import tools.jackson.databind.json.JsonMapper;
import weir.model.Spelling;
import weir.model.UsageException;
import weir.secrets.Secrets;

/** Reads and writes the versioned JSON files that users keep. A file that cannot be read is reported, never replaced. */
public final class JsonFiles {
    public static final JsonMapper MAPPER = JsonMapper.builder()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
            .enable(DeserializationFeature.ACCEPT_SINGLE_VALUE_AS_ARRAY)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .changeDefaultPropertyInclusion(usual -> usual.withValueInclusion(JsonInclude.Include.NON_NULL))
            .build();
    private static final long MAX_BYTES = 4 << 20;
    private static final Duration LOCK_PATIENCE = Duration.ofSeconds(30);

    private JsonFiles() {}

    /** Reads a file whose {@code version} is from 1 to the given one. */
    public static <T> T read(Path file, Class<T> type, int version) {
        try {
            if (Files.size(file) > MAX_BYTES) {
                throw new UsageException(file + " is larger than 4 MB, the most that Weir reads of such a file.");
            }
            JsonNode tree = MAPPER.readTree(file);
            int found = tree.path("version").asInt(0);
            if (found < 1 || found > version) {
                throw new UsageException(
                        found > version
                                ? file + " is in format " + found + ", from a newer Weir. Upgrade Weir to open it."
                                : file + " must say \"version\": " + version + ".");
            }
            return bind(file, tree, type);
        } catch (NoSuchFileException absent) {
            throw new UsageException("There is no file " + file + ".");
        } catch (IOException unreadable) {
            throw new UsageException("Cannot read " + file + ": " + AtomicFile.reason(unreadable) + ".");
        } catch (JacksonException wrong) {
            throw new UsageException(file + " has a mistake" + place(wrong) + ": " + Secrets.hide(fault(wrong)));
        }
    }

    /** A record is built before its unknown keys are reported, so a misspelt key would be reported as a missing one. */
    private static <T> T bind(Path file, JsonNode tree, Class<T> type) {
        try {
            return MAPPER.treeToValue(tree, type);
        } catch (ValueInstantiationException refused) {
            Class<?> built = refused.getType().getRawClass();
            JsonNode given = tree;
            for (JacksonException.Reference step : refused.getPath()) {
                given = step.getPropertyName() == null
                        ? given.path(step.getIndex())
                        : given.path(step.getPropertyName());
            }
            List<String> known = built.isRecord()
                    ? Stream.of(built.getRecordComponents())
                            .map(part ->
                                    part.getName().replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT))
                            .toList()
                    : List.of();
            for (String key : given.propertyNames()) {
                String suggestion = known.contains(key) ? "" : Spelling.suggest(key, known);
                if (!suggestion.isEmpty()) {
                    throw new UsageException(file + " has a mistake" + place(refused) + ": there is no key \"" + key
                            + "\"." + suggestion);
                }
            }
            throw refused;
        }
    }

    /** Only its owner may read the file. A crash or a full disk leaves the old one whole. */
    public static void write(Path file, Object value) {
        try {
            folderOf(file);
            AtomicFile.writePrivate(
                    file,
                    out -> out.write(MAPPER.writerWithDefaultPrettyPrinter().writeValueAsBytes(value)));
        } catch (IOException unwritable) {
            throw new UsageException("Cannot write " + file + ": " + AtomicFile.reason(unwritable) + ".");
        }
    }

    /** Runs a read, change and write of a file while no other thread or process does the same. */
    public static synchronized void locked(Path file, Runnable work) {
        // The file itself is replaced at each write, so a lock on it would guard nothing.
        try (FileChannel lock = FileChannel.open(
                folderOf(file).resolve(file.getFileName() + ".lock"),
                StandardOpenOption.CREATE,
                StandardOpenOption.WRITE)) {
            long began = System.nanoTime();
            while (lock.tryLock() == null) {
                if (System.nanoTime() - began > LOCK_PATIENCE.toNanos()) {
                    throw new UsageException("Another Weir is stuck while changing " + file + ". Close it.");
                }
                LockSupport.parkNanos(Duration.ofMillis(5).toNanos());
            }
            work.run();
        } catch (IOException unwritable) {
            throw new UsageException("Cannot write " + file + ": " + AtomicFile.reason(unwritable) + ".");
        }
    }

    private static Path folderOf(Path file) throws IOException {
        return Files.createDirectories(file.toAbsolutePath().resolveSibling(""));
    }

    private static String place(JacksonException wrong) {
        if (!wrong.getPath().isEmpty()) {
            return wrong.getPath().stream()
                    .map(step ->
                            step.getPropertyName() == null ? String.valueOf(step.getIndex()) : step.getPropertyName())
                    .collect(Collectors.joining(".", " at \"", "\""));
        }
        return wrong.getLocation() == null || wrong.getLocation().getLineNr() < 1
                ? ""
                : " on line " + wrong.getLocation().getLineNr();
    }

    private static String fault(JacksonException wrong) {
        if (wrong instanceof UnrecognizedPropertyException unknown) {
            List<String> known = unknown.getKnownPropertyIds().stream()
                    .map(String::valueOf)
                    .sorted()
                    .toList();
            return "there is no such key." + Spelling.suggest(unknown.getPropertyName(), known) + " Known here: "
                    + String.join(", ", known) + ".";
        }
        if (wrong.getCause() instanceof UsageException ours) {
            return String.valueOf(ours.getMessage());
        }
        // For a map's key, Jackson keeps only the text of our refusal, inside its own.
        String marker = "(" + UsageException.class.getName() + ") ";
        if (wrong.getOriginalMessage().contains(marker)) {
            return StringUtils.substringAfter(wrong.getOriginalMessage(), marker);
        }
        // A bare word may be a password that lacks its quotes.
        return wrong.getOriginalMessage()
                        .replaceFirst("token '[^']*'", "word")
                        .replaceFirst(" \\((start marker|for \\w+ starting) at .*", "")
                + ".";
    }
}

package weir.mapping.spec;

import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.ObjectReader;
import weir.db.Database;
import weir.db.catalog.Catalog;
import weir.db.catalog.Relation;
import weir.model.Spelling;
import weir.model.UsageException;
import weir.store.JsonFiles;

/** Where mappings are kept: the presets inside Weir, and users' files. */
public final class MappingFiles {
    public static final List<String> PRESETS = List.of(
            "parse-jobs",
            "pg-boss",
            "graphile-worker",
            "db-scheduler",
            "river",
            "oban",
            "delayed-job",
            "symfony-messenger",
            "procrastinate",
            "que",
            "django-tasks",
            "pgmq",
            "kestra",
            "kestra-2",
            "solid-queue",
            "good-job",
            "hangfire",
            "laravel",
            "jobrunr");

    private static final Map<String, Mapping> READ = new ConcurrentHashMap<>();

    private MappingFiles() {}

    public static boolean isPreset(String presetOrFile) {
        return PRESETS.contains(presetName(presetOrFile));
    }

    /** The preset of that name, or else the file at that path. */
    public static Mapping named(String presetOrFile) {
        if (isPreset(presetOrFile)) {
            return READ.computeIfAbsent(
                    presetName(presetOrFile), name -> JsonFiles.MAPPER.readValue(text(name), Mapping.class));
        }
        if (!Files.isRegularFile(Path.of(presetOrFile))) {
            throw new UsageException("The mapping \"" + presetOrFile + "\" is neither a file nor a preset."
                    + Spelling.suggest(presetOrFile, PRESETS) + " The presets are: " + String.join(", ", PRESETS)
                    + ".");
        }
        return JsonFiles.read(Path.of(presetOrFile), Mapping.class, Mapping.VERSION);
    }

    public static void save(Mapping mapping, Path file) {
        JsonFiles.write(file, mapping);
    }

    /** The name of the library's preset that has this table's columns, if any does. */
    public static Optional<String> libraryOf(Database database, String table) {
        List<Relation> named = database.read(transaction -> Catalog.lookUp(transaction, table));
        return PRESETS.stream()
                .map(MappingFiles::named)
                .filter(preset -> preset.actions() != null || preset.readOnly() != null)
                .filter(preset -> named.stream().anyMatch(found -> preset.jobs().fits(found, "j")))
                .map(Mapping::name)
                .findFirst();
    }

    public static List<LazyPreset> presets() {
        ObjectReader table = JsonFiles.MAPPER
                .readerFor(String.class)
                .at("/jobs/table")
                .without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
        return PRESETS.stream()
                .map(name -> new LazyPreset(table.readValue(text(name)), () -> named(name)))
                .toList();
    }

    private static InputStream text(String preset) {
        return Objects.requireNonNull(MappingFiles.class.getResourceAsStream("presets/" + preset + ".json"));
    }

    private static String presetName(String typed) {
        return typed.strip().toLowerCase(Locale.ROOT).replaceAll("[_ ]", "-");
    }
}

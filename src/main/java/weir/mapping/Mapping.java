package weir.mapping;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import weir.connect.JsonFiles;
import weir.queue.UsageException;

/**
 * A queue's tables, described as data. {@link QueueFinder} fits one to a database.
 *
 * @param outboxDelivers workers hear of a job only through the outbox, so reviving one needs a new outbox row
 * @param workersHonourCancel workers notice that their running job was cancelled
 */
public record Mapping(
        int version,
        @JsonProperty(required = true) String name,
        @JsonProperty(required = true) TableMapping jobs,
        @Nullable TableMapping documents,
        @Nullable TableMapping pages,
        @Nullable TableMapping outbox,
        boolean outboxDelivers,
        boolean workersHonourCancel) {

    private static final int VERSION = 1;
    private static final List<String> PRESETS = List.of("parse-jobs");

    public Mapping {
        if (name == null || jobs == null) {
            throw new UsageException("a mapping needs a \"name\" and \"jobs\".");
        }
        jobs.require("jobs", Field.KEY, Field.STATE, Field.ENQUEUED_AT);
        if (documents != null) {
            documents.require("documents", Field.KEY);
        }
        if (pages != null) {
            pages.require("pages", Field.JOB, Field.PAGE, Field.STATE);
        }
        if (outbox != null) {
            outbox.require("outbox", Field.JOB, Field.CREATED_AT, Field.PUBLISHED_AT);
        }
    }

    static List<Mapping> presets() {
        return PRESETS.stream().map(Mapping::preset).toList();
    }

    /** The preset of that name, or else the file at that path. */
    static Mapping named(String presetOrFile) {
        String preset = presetOrFile.strip().toLowerCase(Locale.ROOT).replace('_', '-');
        if (PRESETS.contains(preset)) {
            return preset(preset);
        }
        if (!Files.isRegularFile(Path.of(presetOrFile))) {
            throw new UsageException("The mapping \"" + presetOrFile
                    + "\" is neither a file nor a preset. The presets are: " + String.join(", ", PRESETS) + ".");
        }
        return JsonFiles.read(Path.of(presetOrFile), Mapping.class, VERSION);
    }

    private static Mapping preset(String name) {
        return JsonFiles.MAPPER.readValue(
                Mapping.class.getResourceAsStream("presets/" + name + ".json"), Mapping.class);
    }
}

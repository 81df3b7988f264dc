package weir.mapping.spec;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import weir.model.Field;
import weir.model.UsageException;
import weir.store.JsonFiles;

/**
 * A mapping file with the changes that someone has made in the wizard, which has no controls for SQL.
 *
 * @param kept the parts, such as {@code jobs.where}, that are the file's own and that the wizard would not have written
 */
public record MappingMerge(Mapping mapping, List<String> kept) {
    /**
     * Applies to the file what differs between two proposals.
     *
     * @param before the wizard's proposal before any change
     * @param chosen the columns that were chosen since, which replace the file's even if they were proposed from the start
     */
    public static MappingMerge of(Mapping file, Mapping before, Mapping after, Set<Field> chosen) {
        ObjectNode merged = JsonFiles.MAPPER.valueToTree(file);
        ObjectNode from = JsonFiles.MAPPER.valueToTree(before);
        chosen.forEach(field -> from.withObject("/jobs/columns").putNull(field.word()));
        List<String> kept = new ArrayList<>();
        apply(merged, from, JsonFiles.MAPPER.valueToTree(after), "", kept);
        try {
            return new MappingMerge(JsonFiles.MAPPER.readValue(merged.toString(), Mapping.class), kept);
        } catch (JacksonException refused) {
            throw new UsageException("That does not fit the rest of the mapping file: "
                    + Objects.requireNonNullElse(refused.getCause(), refused).getMessage());
        }
    }

    private static void apply(ObjectNode file, JsonNode before, JsonNode after, String path, List<String> kept) {
        Set<String> keys = new LinkedHashSet<>(file.propertyNames());
        keys.addAll(after.propertyNames());
        for (String key : keys) {
            JsonNode next = after.get(key);
            // States are merged as a whole, or a value could end up in two.
            if ((path + key).matches("jobs|jobs\\.columns|actions")
                    && file.get(key) instanceof ObjectNode part
                    && next != null) {
                apply(part, before.path(key), next, path + key + ".", kept);
            } else if (!Objects.equals(before.get(key), next)) {
                replace(file, key, next);
            } else if (file.has(key) && !file.get(key).equals(next) && !(path + key).equals("name")) {
                kept.add(path + key);
            }
        }
    }

    private static void replace(ObjectNode part, String key, @Nullable JsonNode value) {
        if (value == null) {
            part.remove(key);
        } else {
            part.set(key, value);
        }
    }
}

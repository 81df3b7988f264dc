package weir.mapping;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.io.IOException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import weir.mapping.spec.ClaimOrder;
import weir.mapping.spec.FieldExpression;
import weir.mapping.spec.Mapping;
import weir.mapping.spec.MappingFiles;
import weir.mapping.spec.SqlFragment;
import weir.model.Field;
import weir.model.JobState;
import weir.store.JsonFiles;

/** The published JSON Schema is made from the records that a mapping file is read into. */
class MappingSchemaTest {
    private static final Path PUBLISHED = Path.of("docs/mapping.schema.json");

    private final ObjectNode definitions = object();

    @Test
    void thePublishedSchemaIsThatOfTheRecords() throws IOException {
        ObjectNode schema = object().put("$schema", "https://json-schema.org/draft/2020-12/schema")
                .put("title", "A Weir mapping file");
        schema.setAll(ofRecord(Mapping.class));
        schema.withObject("/properties")
                .set("version", object().put("const", Mapping.VERSION))
                .set("$schema", of(String.class));
        schema.set("$defs", definitions);
        Path fresh = Files.writeString(Path.of("target/mapping.schema.json"), schema.toPrettyString() + "\n");

        assertThat(JsonFiles.MAPPER.readTree(PUBLISHED))
                .withFailMessage("The format has changed. Copy %s to %s.", fresh, PUBLISHED)
                .isEqualTo(schema);
    }

    @Test
    void aFileMayNameTheSchemaForItsEditor(@TempDir Path folder) {
        Mapping preset = MappingFiles.named("river");
        ObjectNode json = JsonFiles.MAPPER.valueToTree(preset);
        Path file = folder.resolve("jobs.json");
        JsonFiles.write(file, json.put("$schema", "mapping.schema.json"));

        assertThat(MappingFiles.named(file.toString())).isEqualTo(preset);
    }

    private ObjectNode ofRecord(Class<?> type) {
        ObjectNode schema = typed("object").put("additionalProperties", false);
        for (RecordComponent part : type.getRecordComponents()) {
            JsonProperty renamed = part.getAccessor().getAnnotation(JsonProperty.class);
            String key = renamed != null && !renamed.value().isEmpty()
                    ? renamed.value()
                    : part.getName().replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT);
            ObjectNode value = key.equals("state") ? words(JobState.values()) : of(part.getGenericType());
            schema.withObject("/properties")
                    .set(
                            key,
                            key.matches("(optional_)?states")
                                    ? value.set("propertyNames", words(JobState.values()))
                                    : value);
            if (part.getType() != boolean.class
                    && !part.getAnnotatedType().isAnnotationPresent(Nullable.class)
                    && !key.equals("from")) {
                schema.withArray("/required").add(key);
            }
        }
        return schema;
    }

    private ObjectNode of(Type type) {
        if (type instanceof ParameterizedType generic) {
            Type[] parts = generic.getActualTypeArguments();
            if (parts.length == 1) {
                return oneOrMany(of(parts[0]));
            }
            ObjectNode map = typed("object").set("additionalProperties", of(parts[1]));
            return parts[0] == Field.class ? map.set("propertyNames", words(Field.values())) : map;
        }
        Class<?> plain = (Class<?>) type;
        if (plain.isEnum()) {
            return words(plain.getEnumConstants());
        }
        if (plain.isRecord() && plain != ClaimOrder.class) {
            if (!definitions.has(plain.getSimpleName())) {
                definitions.set(
                        plain.getSimpleName(), plain == FieldExpression.class ? fieldExpression() : ofRecord(plain));
            }
            return object().put("$ref", "#/$defs/" + plain.getSimpleName());
        }
        if (plain == String.class || plain == SqlFragment.class || plain == ClaimOrder.class) {
            return typed("string");
        }
        assertThat(plain).as("a type that has a schema").isIn(boolean.class, int.class, long.class);
        return typed(plain == boolean.class ? "boolean" : "integer");
    }

    private static ObjectNode fieldExpression() {
        ObjectNode sql = typed("object").put("additionalProperties", false);
        sql.withObject("/properties").set("sql", oneOrMany(typed("string")));
        sql.withArray("/required").add("sql");
        ObjectNode schema = oneOrMany(typed("string"));
        schema.withArray("/anyOf").add(sql);
        return schema;
    }

    /** A list of one may be written without its brackets. */
    private static ObjectNode oneOrMany(JsonNode item) {
        ObjectNode schema = object();
        schema.withArray("/anyOf").add(item).add(typed("array").set("items", item));
        return schema;
    }

    private static ObjectNode words(Object[] constants) {
        ObjectNode schema = object();
        Stream.of(constants)
                .forEach(constant -> schema.withArray("/enum")
                        .add(((Enum<?>) constant).name().toLowerCase(Locale.ROOT)));
        return schema;
    }

    private static ObjectNode typed(String type) {
        return object().put("type", type);
    }

    private static ObjectNode object() {
        return JsonFiles.MAPPER.createObjectNode();
    }
}

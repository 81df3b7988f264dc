package weir.mapping.spec;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Objects;
import weir.db.catalog.Relation;
import weir.model.UsageException;

/**
 * One reader of a table of messages, which marks those that it has taken in a flag of its own.
 *
 * @param flag the boolean column that it sets
 * @param kinds the values of the {@link weir.model.Field#KIND} column that it reads; of an enum's, the part after the last dot will do
 * @param unconfirmed some versions of the application never set the flag, so it counts only if some row has it
 */
@JsonInclude(JsonInclude.Include.NON_DEFAULT)
public record MessageConsumer(String name, String flag, List<String> kinds, boolean unconfirmed) {
    /** The columns that a row gains when it is read once for each consumer. */
    static final List<Relation.Column> COLUMNS =
            List.of(Relation.Column.computed("consumer", "text"), Relation.Column.computed("consumed", "boolean"));

    public MessageConsumer {
        if (name == null || flag == null || kinds == null || kinds.stream().anyMatch(Objects::isNull)) {
            throw new UsageException("a consumer needs a \"name\", a \"flag\" and the \"kinds\" that it reads.");
        }
        kinds = List.copyOf(kinds);
    }
}

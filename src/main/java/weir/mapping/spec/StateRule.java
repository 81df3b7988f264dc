package weir.mapping.spec;

import org.jspecify.annotations.Nullable;
import weir.model.UsageException;

/**
 * One of the ordered rules that give a state to a row with no state column.
 *
 * @param when absent in a last rule, which takes every other row
 * @param label the schema's own word for such a row, such as "dead"
 */
public record StateRule(
        String state, @Nullable SqlFragment when, @Nullable String label) {
    public StateRule {
        if (state == null) {
            throw new UsageException("a rule needs a \"state\".");
        }
        TableMapping.state(state);
    }

    public String value() {
        return label == null ? TableMapping.state(state).word() : label;
    }
}

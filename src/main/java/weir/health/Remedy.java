package weir.health;

import java.util.List;

/**
 * What to do about a finding. Weir shows the statements and never runs them.
 *
 * @param advice what to know before running them
 * @param statements each to be run by itself, outside a transaction; empty where no SQL can help
 */
public record Remedy(String advice, List<String> statements) {
    Remedy(String advice, String... statements) {
        this(advice, List.of(statements));
    }

    public String sql() {
        return String.join("\n", statements);
    }
}

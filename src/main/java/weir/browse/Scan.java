package weir.browse;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.connect.Transaction;
import weir.mapping.IndexAdvice;
import weir.mapping.MappedTable;

/**
 * Work that has to read a whole table.
 *
 * @param reason a sentence that says why
 * @param cure the SQL of an index that Weir would use instead, if there is one
 */
public record Scan(String reason, @Nullable String cure) {
    static Scan of(Transaction transaction, MappedTable table, String purpose, @Nullable IndexAdvice advice) {
        List<String> cure = advice == null ? List.of() : advice.statements(transaction);
        return new Scan(
                "No index serves " + purpose + ", so that takes reading all of "
                        + table.relation().fullName() + " in short steps.",
                cure.isEmpty() ? null : String.join("\n", cure));
    }
}

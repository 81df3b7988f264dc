package weir.scan;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.db.Transaction;
import weir.mapping.index.IndexAdvice;
import weir.mapping.resolve.MappedTable;

/**
 * Tells the user that a read has to go through a whole table, why, and which index would spare it.
 *
 * @param reason a sentence that says why
 * @param cure the SQL of an index that Weir would use instead, if there is one
 */
public record FullScan(String reason, @Nullable String cure) {
    public static FullScan of(
            Transaction transaction, MappedTable table, String purpose, @Nullable IndexAdvice advice) {
        List<String> cure = advice == null ? List.of() : advice.statements(transaction);
        return new FullScan(
                "No index serves " + purpose + ", so that takes reading all of "
                        + table.relation().fullName() + " in short steps.",
                cure.isEmpty() ? null : String.join("\n", cure));
    }
}

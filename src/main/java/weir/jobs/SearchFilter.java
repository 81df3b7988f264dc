package weir.jobs;

import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.model.Field;
import weir.model.Format;
import weir.model.Spelling;
import weir.scan.Condition;
import weir.secrets.Secrets;

/**
 * A search as part of a filter: all that it matches, without the limits on the results that it shows.
 *
 * @param sought the text, or each id and name of a list
 * @param by the ways in which it matched
 * @param count how many jobs it found, if it found them all; {@code where} then holds their keys
 * @param missing what it found no job for
 * @param inexact for each id or dimension that it compares loosely, true of the jobs whose value it does not spell out
 * @param whole true of the matches in which the text is a whole value, and not a part of one
 * @param foundByPayload the keys of some jobs whose payload it matched
 */
public record SearchFilter(
        List<String> sought,
        List<String> by,
        @Nullable Integer count,
        Condition where,
        List<String> missing,
        Map<Field, Condition> inexact,
        Condition whole,
        List<String> foundByPayload) {
    public SearchFilter {
        // A pasted URL or log line may hold a password, and these words go into the journal.
        sought = sought.stream().map(Secrets.known()::mask).toList();
        missing = missing.stream().map(Secrets.known()::mask).toList();
    }

    /** The same search, with only the matches that also meet the condition. */
    public SearchFilter narrowed(Condition further) {
        return new SearchFilter(sought, by, count, where.and(further), missing, inexact, whole, foundByPayload);
    }

    /** The same search, with other words for each text that was sought and each way that it matched. */
    public SearchFilter reworded(UnaryOperator<String> text, UnaryOperator<String> way) {
        return new SearchFilter(
                sought.stream().map(text).toList(),
                by.stream().map(way).toList(),
                count,
                where,
                missing,
                inexact,
                whole,
                foundByPayload);
    }

    /** Such as {@code matching the search "batch-7" (payload)}. A long list is cut: the journal has its jobs. */
    public String describe() {
        return (count == null ? "matching" : "among the " + Format.count(count) + " found by") + " the search "
                + (sought.size() == 1 ? Spelling.quoted(sought.getFirst()) : "for " + Spelling.listedBriefly(sought))
                + (by.isEmpty() ? "" : by.stream().collect(Collectors.joining(" or ", " (", ")")))
                + (missing.isEmpty() ? "" : "; not found: " + Spelling.listedBriefly(missing));
    }
}

package weir.mapping.detect;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import weir.db.catalog.Index;
import weir.mapping.detect.words.ColumnRole;
import weir.mapping.detect.words.ColumnRoles;
import weir.mapping.spec.ClaimOrder;
import weir.model.Field;
import weir.model.JobState;

/**
 * Reads the order in which workers take jobs from the index that serves their claim.
 *
 * @param mapped the fields that the mapping will have
 */
record ClaimOrderFinder(
        TableEvidence jobs, ColumnRoles roles, ColumnFinder columns, Set<Field> mapped, List<StateMeaning> meanings) {
    /** The order as a mapping writes it, or an empty text if no index shows one. */
    Guess<String> find() {
        List<Index> showing = jobs.definition().indexes().stream()
                .filter(index -> index.isUsableBtree()
                        && servesClaims(index)
                        && orderOf(index).isPresent())
                .toList();
        List<ClaimOrder> orders = showing.stream()
                .flatMap(index -> orderOf(index).stream())
                .distinct()
                .toList();
        if (orders.size() != 1) {
            return Guess.likely(
                    "",
                    (orders.isEmpty() ? "No index shows it" : "The indexes disagree")
                            + ", so Weir tries oldest first against the jobs that start.");
        }
        Index index = showing.getFirst();
        ClaimOrder order = orders.getFirst();
        String why = "The index on (" + String.join(", ", index.columns()) + ").";
        // People often index a priority in ascending order and then claim the highest first.
        if (order.term(Field.PRIORITY)
                .filter(priority -> !priority.descending())
                .isPresent()) {
            return Guess.likely(order.text(), why + " Check that workers take the lowest priority first.");
        }
        return index.isPartial() ? Guess.sure(order.text(), why) : Guess.likely(order.text(), why);
    }

    private boolean servesClaims(Index index) {
        if (!index.isPartial()) {
            // An index of every state that ignores the ready time may only serve lists.
            return Stream.of(Field.STATE, Field.PRIORITY).anyMatch(field -> covers(index, field))
                    && (!mapped.contains(Field.READY_AT) || covers(index, Field.READY_AT));
        }
        if (!columns.has(Field.STATE)) {
            return index.condition().contains("IS NULL") && !index.condition().contains("IS NOT NULL");
        }
        List<String> values = index.valuesOf(columns.names(Field.STATE).getFirst());
        return !index.condition().matches("(?s).*(<>|\\bNOT \\().*")
                && meanings.stream()
                        .anyMatch(meaning -> meaning.state() == JobState.QUEUED && values.contains(meaning.value()));
    }

    private boolean covers(Index index, Field field) {
        return columns.names(field).stream().anyMatch(index.columns()::contains);
    }

    private Optional<ClaimOrder> orderOf(Index index) {
        List<Index.Key> keys = index.keys().stream()
                .dropWhile(key -> Stream.of(Field.STATE, Field.QUEUE).anyMatch(field -> is(key, field)))
                .toList();
        List<ClaimOrder.Term> terms = keys.stream()
                .flatMap(key -> ClaimOrder.FIELDS.stream()
                        .filter(field -> mapped.contains(field) && is(key, field))
                        .limit(1)
                        .map(field -> new ClaimOrder.Term(field, key.descending(), key.nullsFirst())))
                .toList();
        ClaimOrder order = new ClaimOrder(terms, false);
        boolean whole = terms.size() == keys.size()
                && terms.stream().anyMatch(term -> term.field() != Field.PRIORITY && !term.descending())
                && roles.has(ColumnRole.PRIORITY) == order.term(Field.PRIORITY).isPresent();
        return whole ? Optional.of(order) : Optional.empty();
    }

    private boolean is(Index.Key key, Field field) {
        return columns.names(field).equals(List.of(key.column()));
    }
}

package weir.mapping.detect;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;
import weir.db.catalog.Relation;
import weir.db.catalog.Relation.Category;
import weir.db.catalog.Relation.Column;
import weir.mapping.detect.words.ColumnRole;
import weir.mapping.spec.Mapping;
import weir.model.Answers;
import weir.model.Dimension;
import weir.model.Doubt;
import weir.model.Field;
import weir.store.JsonFiles;

/**
 * A mapping for one table, with the evidence for each part and what is still in doubt.
 *
 * @param columns a column's name for each field that was found; a key of several has them between commas
 * @param settings those that apply to this table; an empty text where there is no value
 * @param companions the documents, pages and outbox tables
 * @param doubts those that stop something
 * @param countDoubts those that could change a count
 * @param mapping null while a doubt stops reading
 */
public record Proposal(
        Relation table,
        Map<Field, Guess<String>> columns,
        List<StateMeaning> meanings,
        Map<Answers.Setting, Guess<String>> settings,
        Map<String, Guess<String>> companions,
        List<Doubt> doubts,
        List<Doubt> countDoubts,
        @Nullable Mapping mapping) {

    /** The fields that a jobs table can have, in the order in which they are shown. */
    public static final List<Field> FIELDS = Stream.of(
                    List.of(
                            Field.KEY,
                            Field.STATE,
                            Field.ENQUEUED_AT,
                            Field.READY_AT,
                            Field.STARTED_AT,
                            Field.FINISHED_AT,
                            Field.LEASE_EXPIRES,
                            Field.ATTEMPT,
                            Field.MAX_ATTEMPTS,
                            Field.WORKER,
                            Field.ERROR,
                            Field.QUEUE,
                            Field.KIND,
                            Field.PAYLOAD,
                            Field.PRIORITY,
                            Field.DOCUMENT),
                    Dimension.ofDocuments().stream().map(Dimension::field).toList(),
                    List.of(Field.FILE_NAME, Field.PAGE))
            .flatMap(List::stream)
            .toList();

    /**
     * The mapping.
     *
     * @throws AnswerNeededException saying what must be settled first
     */
    public Mapping readable() {
        if (mapping == null) {
            throw unanswered("reads " + table.fullName() + " as a queue.");
        }
        return mapping;
    }

    public boolean canBeSaved() {
        return doubts.stream().noneMatch(Doubt::stopsSaving);
    }

    private AnswerNeededException unanswered(String before) {
        return new AnswerNeededException("Weir needs an answer before it " + before
                + doubts.stream()
                        .filter(Doubt::stopsSaving)
                        .map(doubt -> "\n- " + doubt.withCure())
                        .collect(Collectors.joining())
                + "\nGive the answers to \"weir detect SOURCE --table " + Answers.quoted(table.typedName())
                + " --out FILE\" and then use --mapping FILE, or let \"weir open SOURCE\" ask for them.");
    }

    /**
     * The mapping to save. If only its delivery is unknown, the file leaves that out and is not marked read-only: it is
     * then checked whenever it is opened, and {@code --delivery} can still answer for it.
     */
    public Mapping forFile() {
        if (mapping != null && !canBeSaved()) {
            throw unanswered("saves a mapping for " + table.fullName() + ".");
        }
        Guess<String> delivery = settings.get(Answers.Setting.DELIVERY);
        long stoppingActions = doubts.stream()
                .filter(doubt -> doubt.stops() == Doubt.Stops.ACTIONS)
                .count();
        if (stoppingActions != 1 || delivery == null || !delivery.isUnsure()) {
            return readable();
        }
        ObjectNode json = JsonFiles.MAPPER.valueToTree(readable());
        return JsonFiles.MAPPER.treeToValue(json.without("read_only"), Mapping.class);
    }

    /** Whether at least one action may be taken. */
    public boolean allowsActions() {
        return mapping != null && mapping.readOnly() == null;
    }

    static String readOnlyOpening(Relation table) {
        return "Weir changes nothing in " + table.fullName() + " until its developers have settled this:\n- ";
    }

    /** The columns whose type suits a field, and then those keys of a payload if they can serve it. */
    public List<String> choices(Field field, List<String> payloadKeys) {
        return Stream.concat(
                        choices(field).stream(),
                        PayloadKeys.FIELDS.contains(field) ? payloadKeys.stream() : Stream.empty())
                .toList();
    }

    public List<String> choices(Field field) {
        return table.columns().stream()
                .filter(column ->
                        ColumnRole.of(field).takes(column.category()) && column.category() != Category.BOOLEAN)
                .filter(column -> field != Field.PRIORITY || ColumnFinder.isWholeNumber(column))
                .map(Column::name)
                .toList();
    }

    /** Whether states are told by which columns are set, for want of a state column. */
    public boolean isMarked() {
        return !columns.containsKey(Field.STATE);
    }
}

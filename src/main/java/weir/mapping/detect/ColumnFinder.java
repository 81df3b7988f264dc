package weir.mapping.detect;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import weir.db.catalog.Relation.Category;
import weir.db.catalog.Relation.Column;
import weir.mapping.detect.words.ColumnRole;
import weir.mapping.detect.words.ColumnRoles;
import weir.mapping.detect.words.Vocabulary;
import weir.mapping.spec.FieldExpression;
import weir.model.Answers;
import weir.model.Doubt;
import weir.model.Field;
import weir.model.JobState;

/** Chooses the column for each field of a jobs table, and lists the doubts that those choices leave. */
final class ColumnFinder {
    private final TableEvidence jobs;
    private final ColumnRoles roles;
    private final Answers answers;
    private final Map<Field, Guess<List<Column>>> found = new LinkedHashMap<>();

    private final Map<Field, FieldExpression> inPayload = new EnumMap<>(Field.class);

    ColumnFinder(TableEvidence jobs, ColumnRoles roles, Answers answers) {
        this.jobs = jobs;
        this.roles = roles;
        this.answers = answers;
        for (Field field : Proposal.FIELDS) {
            find(field).ifPresent(finding -> found.put(field, finding));
        }
        answers.columns()
                .forEach((field, name) ->
                        PayloadKeys.expression(jobs.table(), field, name).ifPresent(sql -> inPayload.put(field, sql)));
    }

    private Optional<Guess<List<Column>>> find(Field field) {
        ColumnRole role = ColumnRole.of(field);
        Optional<Column> named = roles.get(role).filter(column -> !role.isTime() || isTime(column));
        if (answers.columns().containsKey(field)) {
            return named.map(column -> Guess.chosen(List.of(column)));
        }
        Optional<Guess<List<Column>>> byName = named.map(column -> byName(role, column));
        return switch (field) {
            case KEY -> key().or(() -> byName);
            case STATE -> named.map(this::state);
            case DOCUMENT ->
                jobs.relatedTables()
                        .documents()
                        .map(link -> Guess.sure(
                                List.of(link.ofJobs()),
                                "A foreign key to " + link.table().name() + "."))
                        .or(() -> byName);
            case PAYLOAD ->
                byName.or(() -> jobs.table().columns().stream()
                        .filter(column -> Vocabulary.roles(column.name()).isEmpty() && holdsDocument(column))
                        .findFirst()
                        .map(column -> Guess.likely(List.of(column), "It holds JSON or bytes.")));
            case PRIORITY -> byName.filter(found -> isWholeNumber(found.value().getFirst()));
            case STARTED_AT ->
                byName.or(() -> roles.get(ColumnRole.LOCKED)
                        .filter(this::isTime)
                        .map(column -> Guess.likely(List.of(column), "The time of the claim.")));
            default -> byName;
        };
    }

    private boolean holdsDocument(Column column) {
        return column.category() == Category.JSON
                || column.type().equals("bytea")
                || (column.category() == Category.TEXT
                        && jobs.sample().values(column).anyMatch(text -> text.startsWith("{\"")));
    }

    private Guess<List<Column>> byName(ColumnRole role, Column column) {
        if (role.isTime() && column.category() == Category.INTEGER) {
            return Guess.sure(List.of(column), "A usual name, and its numbers are times since 1970.");
        }
        return roles.rank(role, column) < Vocabulary.PARTLY
                ? Guess.sure(List.of(column), "A usual name and type.")
                : Guess.likely(List.of(column), "Part of its name is a usual one.");
    }

    private Optional<Guess<List<Column>>> key() {
        return jobs.definition().uniqueKeys().stream()
                .map(key -> key.stream().map(jobs.table()::requireColumn).toList())
                .filter(key -> key.stream().allMatch(Column::required))
                .findFirst()
                .map(key -> Guess.sure(key, "Unique and never null."));
    }

    private Guess<List<Column>> state(Column column) {
        if (rival().isPresent()) {
            return Guess.unsure(List.of(column), "The column " + rival().get().name() + " is as likely.");
        }
        return jobs.knownStates(column) > 1
                ? Guess.sure(List.of(column), "Its values are a job's states.")
                : byName(ColumnRole.STATE, column);
    }

    /** A second column that has as many of a job's states, where the first is not plainly called the state. */
    private Optional<Column> rival() {
        List<Column> ranked = jobs.stateColumns();
        if (answers.columns().containsKey(Field.STATE) || ranked.size() < 2) {
            return Optional.empty();
        }
        Column first = ranked.getFirst();
        Column second = ranked.get(1);
        boolean plainer = roles.rank(ColumnRole.STATE, first) < Vocabulary.PARTLY
                && roles.rank(ColumnRole.STATE, second) >= Vocabulary.PARTLY;
        return !plainer && jobs.knownStates(second) >= Math.min(3, jobs.knownStates(first))
                ? Optional.of(second)
                : Optional.empty();
    }

    boolean isTime(Column column) {
        return column.isTimestamp()
                || (column.category() == Category.INTEGER
                        && jobs.sample().epochUnit(column).isPresent());
    }

    static boolean isWholeNumber(Column column) {
        return column.type().matches(Field.Type.INTEGER.pattern);
    }

    boolean has(Field field) {
        return found.containsKey(field);
    }

    boolean is(Field field, Column column) {
        return of(field).equals(List.of(column));
    }

    boolean uses(Column column) {
        return found.keySet().stream().anyMatch(field -> ColumnRole.of(field).isTime() && is(field, column));
    }

    private List<Column> of(Field field) {
        return Optional.ofNullable(found.get(field)).map(Guess::value).orElse(List.of());
    }

    List<String> names(Field field) {
        return of(field).stream().map(Column::name).toList();
    }

    Map<Field, Guess<String>> findings() {
        Map<Field, Guess<String>> named = new LinkedHashMap<>();
        found.forEach((field, finding) ->
                named.put(field, new Guess<>(String.join(", ", names(field)), finding.certainty(), finding.why())));
        inPayload
                .keySet()
                .forEach(
                        field -> named.put(field, Guess.chosen(answers.columns().getOrDefault(field, ""))));
        return named;
    }

    /** Times with no zone are left out until that is known. */
    Map<Field, FieldExpression> expressions(boolean zoneKnown) {
        Map<Field, FieldExpression> expressions = new EnumMap<>(Field.class);
        expressions.putAll(inPayload);
        for (Field field : found.keySet()) {
            if (!zoneKnown
                    && ColumnRole.of(field).isTime()
                    && of(field).getFirst().category() == Category.ZONELESS) {
                continue;
            }
            FieldExpression plain = new FieldExpression(names(field), List.of());
            expressions.put(
                    field,
                    ColumnRole.of(field).isTime()
                            ? jobs.sample().timestamp(of(field).getFirst())
                            : plain);
        }
        return expressions;
    }

    List<Doubt> doubts() {
        List<Doubt> doubts = new ArrayList<>();
        if (!has(Field.KEY)) {
            doubts.add(Doubt.ofReading("No column tells one job from another.", "--column key=COLUMN", Answers.NONE));
        }
        rival().ifPresent(other -> doubts.add(Doubt.ofReading(
                "Both " + names(Field.STATE).getFirst() + " and " + other.name() + " could be the job's state.",
                "--column state=COLUMN",
                Answers.NONE.with(Field.STATE, names(Field.STATE).getFirst()))));
        return doubts;
    }

    /** What would make a write by the usual rules fail. */
    List<Doubt> obstacles() {
        List<String> reasons = new ArrayList<>();
        if (has(Field.KEY) && !jobs.definition().uniqueKeys().contains(names(Field.KEY))) {
            reasons.add(
                    "No unique index covers " + names(Field.KEY).getFirst() + ", so a write could reach other rows.");
        }
        for (Field field : List.of(Field.STATE, Field.LEASE_EXPIRES, Field.READY_AT, Field.FINISHED_AT)) {
            for (Column column : of(field)) {
                boolean cleared = field == Field.LEASE_EXPIRES || field == Field.FINISHED_AT;
                if (column.generated()
                        || (cleared && column.required())
                        || (field != Field.STATE && column.category() == Category.INTEGER)) {
                    reasons.add(
                            "A retry must reset " + column.name()
                                    + ", and Weir does not know what to write there. A developer can say so in a mapping file's actions.");
                }
            }
        }
        return reasons.stream().map(reason -> Doubt.ofWriting(reason, "")).toList();
    }

    /** What a reader of the numbers should know. */
    List<String> notes(List<StateMeaning> meanings) {
        List<String> done = meanings.stream()
                .filter(meaning -> meaning.state() == JobState.DONE)
                .map(StateMeaning::value)
                .toList();
        return of(Field.ATTEMPT).stream()
                .filter(attempt -> jobs.sample().rows().stream()
                        .anyMatch(row -> "0".equals(row.get(attempt.name()))
                                && names(Field.STATE).stream()
                                        .anyMatch(state -> done.contains(row.getOrDefault(state, "")))))
                .map(attempt -> "Attempts are shown as " + attempt.name()
                        + " holds them, which does not count a first run that succeeds.")
                .toList();
    }
}

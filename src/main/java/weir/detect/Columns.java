package weir.detect;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import weir.detect.Table.Column;
import weir.mapping.Expression;
import weir.mapping.Field;
import weir.queue.JobState;

/** The column for each field of a jobs table, with what those columns leave in doubt. */
final class Columns {
    private final Examination jobs;
    private final Roles roles;
    private final Answers answers;
    private final Map<Field, Finding<List<Column>>> found = new LinkedHashMap<>();

    Columns(Examination jobs, Roles roles, Answers answers) {
        this.jobs = jobs;
        this.roles = roles;
        this.answers = answers;
        for (Field field : Proposal.FIELDS) {
            find(field).ifPresent(finding -> found.put(field, finding));
        }
    }

    private Optional<Finding<List<Column>>> find(Field field) {
        Role role = Role.of(field);
        Optional<Column> named = roles.get(role).filter(column -> !role.isTime() || isTime(column));
        if (answers.columns().containsKey(field)) {
            return named.map(column -> Finding.chosen(List.of(column)));
        }
        Optional<Finding<List<Column>>> byName = named.map(column -> byName(role, column));
        return switch (field) {
            case KEY -> key().or(() -> byName);
            case STATE -> named.map(this::state);
            case DOCUMENT ->
                jobs.companions()
                        .documents()
                        .map(link -> Finding.sure(
                                List.of(link.ofJobs()),
                                "A foreign key to " + link.table().name() + "."))
                        .or(() -> byName);
            case STARTED_AT ->
                byName.or(() -> roles.get(Role.LOCKED)
                        .filter(this::isTime)
                        .map(column -> Finding.likely(List.of(column), "The time of the claim.")));
            default -> byName;
        };
    }

    private Finding<List<Column>> byName(Role role, Column column) {
        if (role.isTime() && column.type() == Table.Type.INTEGER) {
            return Finding.sure(List.of(column), "A usual name, and its numbers are times since 1970.");
        }
        return roles.rank(role, column) < Vocabulary.PARTLY
                ? Finding.sure(List.of(column), "A usual name and type.")
                : Finding.likely(List.of(column), "Part of its name is a usual one.");
    }

    private Optional<Finding<List<Column>>> key() {
        return jobs.definition().uniqueKeys().stream()
                .map(key -> key.stream().map(jobs.table()::column).toList())
                .filter(key -> key.stream().allMatch(Column::required))
                .findFirst()
                .map(key -> Finding.sure(key, "Unique and never null."));
    }

    private Finding<List<Column>> state(Column column) {
        if (rival().isPresent()) {
            return Finding.unsure(List.of(column), "The column " + rival().get().name() + " is as likely.");
        }
        return jobs.knownStates(column) > 1
                ? Finding.sure(List.of(column), "Its values are a job's states.")
                : byName(Role.STATE, column);
    }

    /** A second column that has as many of a job's states, where the first is not plainly called the state. */
    private Optional<Column> rival() {
        List<Column> ranked = jobs.stateColumns();
        if (answers.columns().containsKey(Field.STATE) || ranked.size() < 2) {
            return Optional.empty();
        }
        Column first = ranked.getFirst();
        Column second = ranked.get(1);
        boolean plainer = roles.rank(Role.STATE, first) < Vocabulary.PARTLY
                && roles.rank(Role.STATE, second) >= Vocabulary.PARTLY;
        return !plainer && jobs.knownStates(second) >= Math.min(3, jobs.knownStates(first))
                ? Optional.of(second)
                : Optional.empty();
    }

    boolean isTime(Column column) {
        return column.isTimestamp()
                || (column.type() == Table.Type.INTEGER
                        && jobs.sample().epochUnit(column).isPresent());
    }

    boolean has(Field field) {
        return found.containsKey(field);
    }

    boolean is(Field field, Column column) {
        return of(field).equals(List.of(column));
    }

    boolean uses(Column column) {
        return found.keySet().stream().anyMatch(field -> Role.of(field).isTime() && is(field, column));
    }

    private List<Column> of(Field field) {
        return Optional.ofNullable(found.get(field)).map(Finding::value).orElse(List.of());
    }

    List<String> names(Field field) {
        return of(field).stream().map(Column::name).toList();
    }

    Map<Field, Finding<String>> findings() {
        Map<Field, Finding<String>> named = new LinkedHashMap<>();
        found.forEach((field, finding) ->
                named.put(field, new Finding<>(String.join(", ", names(field)), finding.certainty(), finding.why())));
        return named;
    }

    Map<Field, Expression> expressions() {
        Map<Field, Expression> expressions = new EnumMap<>(Field.class);
        found.keySet()
                .forEach(field -> expressions.put(
                        field,
                        Role.of(field).isTime()
                                ? expression(of(field).getFirst())
                                : new Expression(names(field), List.of())));
        return expressions;
    }

    /** A time column as a timestamp. Go and PHP write zero for a time that is not set. */
    Expression expression(Column time) {
        if (time.type() != Table.Type.INTEGER) {
            return Expression.column(time.name());
        }
        long unit = jobs.sample().epochUnit(time).orElseThrow();
        return Expression.sql(
                "to_timestamp(nullif(j." + time.sql() + ", 0)" + (unit == 1 ? ")" : " / " + unit + ".0)"));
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

    /** What would make a write by the usual rules fail, or leave a job where no worker takes it. */
    List<Doubt> obstacles(States states) {
        List<String> reasons = new ArrayList<>();
        if (has(Field.KEY) && !jobs.definition().uniqueKeys().contains(names(Field.KEY))) {
            reasons.add(
                    "No unique index covers " + names(Field.KEY).getFirst() + ", so a write could reach other rows.");
        }
        for (Field field : List.of(Field.STATE, Field.LEASE_EXPIRES, Field.READY_AT, Field.FINISHED_AT)) {
            for (Column column : of(field)) {
                boolean cleared = field == Field.LEASE_EXPIRES || field == Field.FINISHED_AT;
                if (jobs.definition().of(column).generated()
                        || (cleared && column.required())
                        || (field != Field.STATE && column.type() == Table.Type.INTEGER)) {
                    reasons.add(
                            "A retry must reset " + column.name() + ", and Weir does not know what to write there.");
                }
            }
        }
        String left = leftBehind(states).stream().map(Column::name).collect(Collectors.joining(" and "));
        if (!left.isEmpty()) {
            reasons.add("The workers' index tests " + left
                    + ", which a retry leaves as it is, so they might never take the job.");
        }
        return reasons.stream().map(reason -> Doubt.ofWriting(reason, "")).toList();
    }

    /** The columns that a claim tests, as its partial index shows, and that a retry does not reset. */
    private List<Column> leftBehind(States states) {
        String state = names(Field.STATE).getFirst();
        List<Column> marks =
                new ArrayList<>(roles.all(Role.LOCKED, Role.WORKER, Role.STARTED_AT, Role.FAILED, Role.ERROR));
        if (!has(Field.MAX_ATTEMPTS)) {
            marks.addAll(of(Field.ATTEMPT));
        }
        return marks.stream()
                .filter(column -> jobs.definition().indexes().stream()
                        .anyMatch(index -> index.tests(column.name())
                                && index.valuesOf(state).stream().anyMatch(states.seen(JobState.QUEUED)::contains)))
                .toList();
    }

    /** What a reader of the numbers should know. */
    List<String> notes(List<Meaning> meanings) {
        List<String> done = meanings.stream()
                .filter(meaning -> meaning.state() == JobState.DONE)
                .map(Meaning::value)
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

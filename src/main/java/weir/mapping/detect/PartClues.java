package weir.mapping.detect;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import weir.db.catalog.Relation.Category;
import weir.db.catalog.Relation.Column;
import weir.mapping.detect.RelatedTables.Link;
import weir.mapping.detect.sample.RowSample;
import weir.mapping.detect.words.ColumnRole;
import weir.mapping.detect.words.ColumnRoles;
import weir.mapping.detect.words.NameWords;
import weir.mapping.detect.words.Vocabulary;
import weir.mapping.resolve.MappedTable;
import weir.model.Field;
import weir.model.JobState;
import weir.sql.Sql;

/** Finds a time, a flag or a side table that splits one of a mapping's states in two. */
final class PartClues {

    private static final double CHANCE = 0.02;

    private final CountedRows rows;
    private final ColumnRoles roles;
    private final MappedTable table;
    private final boolean foresight;
    private final Map<String, Clue> found = new LinkedHashMap<>();

    /** With foresight, a mark whose meaning is sure counts even while no row has it. */
    PartClues(CountedRows rows, boolean foresight) {
        this.foresight = foresight;
        this.rows = rows;
        this.roles = rows.roles();
        this.table = rows.table();
    }

    /** True of the jobs that have a row in a side table. */
    static String membership(Link side) {
        return "EXISTS (SELECT FROM " + side.table().sql() + " s WHERE "
                + side.own().of("s") + " = " + side.ofJobs().of("j") + ")";
    }

    /** Every way in which the table's columns could split a state, with evidence where the rows give some. */
    List<Clue> find(List<Link> sides) {
        sides.forEach(this::sideTable);
        byRole();
        new RetryClues(rows).find().forEach(this::add);
        for (Column column : table.relation().columns()) {
            if (column.category() == Category.BOOLEAN) {
                flag(column);
                unexplained(column);
            } else if (column.isTimestamp()
                    || column.type().equals("date")
                    || (column.category() == Category.INTEGER
                            && rows.sample().epochUnit(column).isPresent())) {
                new TimeClues(rows).delay(column).ifPresent(this::add);
                unexplained(column);
            } else if (column.category() == Category.TEXT
                    && !roles.all(ColumnRole.STATE, ColumnRole.ERROR).contains(column)) {
                outcome(column);
            }
        }
        new TimeClues(rows).farReadyTime().ifPresent(this::add);
        return List.copyOf(found.values());
    }

    private void byRole() {
        boolean neverRunning = rows.in(JobState.RUNNING).isEmpty();
        for (Column lease : roles.all(ColumnRole.LEASE_EXPIRES)) {
            // Every row has such a lease, so only one that has not run out tells anything.
            if (lease.required() && table.has(Field.LEASE_EXPIRES)) {
                Mark live = new Mark(
                        "live_" + lease.name(),
                        lease.name(),
                        "a time ahead in " + lease.name(),
                        table.sql(Field.LEASE_EXPIRES) + " > now()",
                        row -> rows.isAhead(row, lease));
                split(
                        JobState.QUEUED,
                        live,
                        JobState.RUNNING,
                        neverRunning,
                        !table.states().contains(JobState.RUNNING));
            }
        }
        for (Column ready : roles.all(ColumnRole.READY_AT)) {
            Mark ended = new Mark(
                    "no_" + ready.name(),
                    ready.name(),
                    "been tried, and nothing in " + ready.name(),
                    "(" + StateRuleFinder.isSet(ready) + ") IS NOT TRUE AND "
                            + roles.get(ColumnRole.ATTEMPT)
                                    .map(StateRuleFinder::isSet)
                                    .orElse("false"),
                    row -> !RowSample.isSet(row, ready) && rows.number(row, ColumnRole.ATTEMPT) > 0);
            split(
                    JobState.QUEUED,
                    ended,
                    JobState.QUEUED,
                    table.states().stream().noneMatch(JobState::isFinished),
                    false);
        }
        for (Column column : roles.all(ColumnRole.CANCELLED)) {
            split(JobState.QUEUED, Mark.set(column), JobState.CANCELLED, true, true);
        }
        for (Column column : roles.all(ColumnRole.HELD)) {
            split(JobState.QUEUED, Mark.set(column), JobState.SCHEDULED, true, column.category() == Category.BOOLEAN);
        }
        for (Column column : roles.all(ColumnRole.FAILED)) {
            split(
                    JobState.DONE,
                    Mark.set(column),
                    JobState.FAILED,
                    !roles.has(ColumnRole.ATTEMPT) || !column.isTimestamp(),
                    !column.isTimestamp());
        }
        for (Column column :
                roles.all(ColumnRole.LOCKED, ColumnRole.LEASE_EXPIRES, ColumnRole.CLAIM, ColumnRole.STARTED_AT).stream()
                        .filter(mark -> !mark.required() || !mark.isTimestamp())
                        .limit(1)
                        .toList()) {
            Mark taken = Mark.set(column);
            // A job that has failed before may only have kept the mark.
            boolean fresh = rows.in(JobState.QUEUED).stream()
                    .filter(taken.test())
                    .anyMatch(row -> rows.has(
                                    row,
                                    ColumnRole.LOCKED,
                                    ColumnRole.LEASE_EXPIRES,
                                    ColumnRole.CLAIM,
                                    ColumnRole.STARTED_AT)
                            && !rows.has(row, ColumnRole.ERROR)
                            && rows.number(row, ColumnRole.ATTEMPT) <= 1);
            boolean lock = !roles.all(ColumnRole.STARTED_AT).contains(column)
                    || roles.named(ColumnRole.LOCKED).anyMatch(column::equals);
            split(
                    JobState.QUEUED,
                    taken,
                    JobState.RUNNING,
                    neverRunning && fresh && (lock || !roles.has(ColumnRole.ATTEMPT)),
                    lock && !table.states().contains(JobState.RUNNING));
        }
        for (Column error : roles.all(ColumnRole.ERROR)) {
            // After several attempts it may be left from an earlier one.
            Mark mark = Mark.set(error);
            split(
                    JobState.DONE,
                    mark,
                    JobState.FAILED,
                    rows.in(JobState.FAILED).isEmpty()
                            && !Vocabulary.roles(error.name()).containsKey(ColumnRole.PAYLOAD)
                            && rows.in(JobState.DONE).stream()
                                    .filter(mark.test())
                                    .anyMatch(row -> rows.number(row, ColumnRole.ATTEMPT) <= 1
                                            && !row.getOrDefault(error.name(), "")
                                                    .matches("null|\\[]|\\{}")),
                    false);
        }
        List<Column> counters = roles.all(ColumnRole.ATTEMPT, ColumnRole.MAX_ATTEMPTS);
        if (counters.size() == 2) {
            Column attempt = counters.getFirst();
            split(
                    JobState.QUEUED,
                    new Mark(
                            attempt.name(),
                            attempt.name(),
                            "used up their attempts",
                            attempt.of("j") + " >= " + counters.getLast().of("j"),
                            row -> rows.number(row, ColumnRole.MAX_ATTEMPTS) > 0
                                    && rows.number(row, ColumnRole.ATTEMPT)
                                            >= rows.number(row, ColumnRole.MAX_ATTEMPTS)),
                    JobState.FAILED,
                    rows.in(JobState.FAILED).isEmpty(),
                    false);
        }
    }

    /** With no state column, a flag or a time of an unknown name may be what marks a state that seems to be missing. */
    private void unexplained(Column column) {
        boolean named =
                Stream.of(ColumnRole.values()).anyMatch(role -> roles.all(role).contains(column));
        boolean missing = !table.states().contains(JobState.RUNNING)
                || (!table.states().contains(JobState.DONE) && rows.neverDeleted());
        // New jobs have a flag's default, so the other value is the one to explain.
        Mark mark = rows.startsTrue(column) ? Mark.off(column) : Mark.set(column);
        List<Map<String, String>> waiting = rows.in(JobState.QUEUED);
        split(
                JobState.QUEUED,
                mark,
                JobState.QUEUED,
                !table.rules().isEmpty() && !named && missing && mark.among(waiting) < waiting.size(),
                false);
    }

    private void flag(Column flag) {
        Mark on = Mark.set(flag);
        Mark off = Mark.off(flag);
        List<Map<String, String>> waiting = rows.in(JobState.QUEUED);
        List<Map<String, String>> done = rows.in(JobState.DONE);
        boolean nullAtFirst = !flag.required()
                && !flag.filled()
                && on.among(waiting) + off.among(waiting) < Math.max(1, waiting.size());
        if (roles.named(ColumnRole.SUCCESS).anyMatch(flag::equals)) {
            split(JobState.DONE, off, JobState.FAILED, true, true);
            split(JobState.RUNNING, off, JobState.FAILED, nullAtFirst, !roles.has(ColumnRole.ATTEMPT));
            split(
                    JobState.QUEUED,
                    off,
                    JobState.FAILED,
                    nullAtFirst,
                    !table.isStored(Field.STATE)
                            && rows.in(JobState.QUEUED).stream()
                                    .filter(off.test())
                                    .allMatch(row -> rows.number(row, ColumnRole.ATTEMPT) == 0));
            split(JobState.QUEUED, on, JobState.DONE, true, !table.isStored(Field.STATE));
            split(JobState.RUNNING, on, JobState.DONE, true, !table.isStored(Field.STATE));
            return;
        }
        // Every finished job has it and new ones do not, so it tells how the job ended.
        boolean outcome = nullAtFirst
                && !done.isEmpty()
                && on.among(done) + off.among(done) == done.size()
                && !waiting.isEmpty()
                && rows.in(JobState.FAILED).isEmpty();
        Mark rare = on.among(done) < off.among(done) ? on : off;
        for (Mark mark : List.of(on, off)) {
            split(JobState.DONE, mark, JobState.FAILED, outcome && mark.equals(rare), false);
            List<Map<String, String>> taken = rows.in(JobState.RUNNING, JobState.DONE);
            double share = (double) mark.among(waiting) / Math.max(1, waiting.size());
            boolean neverTaken = mark.among(taken) == 0 && share < 1 && Math.pow(1 - share, taken.size()) < CHANCE;
            split(
                    JobState.QUEUED,
                    mark,
                    outcome ? JobState.FAILED : JobState.SCHEDULED,
                    outcome
                            ? mark.equals(rare)
                            : neverTaken
                                    && !roles.all(ColumnRole.LOCKED, ColumnRole.HELD, ColumnRole.CANCELLED)
                                            .contains(flag),
                    false);
        }
    }

    /** A second column that says how a finished job ended, as "conclusion" does beside "status". */
    private void outcome(Column column) {
        List<String> words = rows.in(JobState.DONE).stream()
                .flatMap(row -> Stream.ofNullable(row.get(column.name())))
                .distinct()
                .toList();
        boolean onlyOutcomes = words.stream()
                .allMatch(word ->
                        Vocabulary.state(word).filter(JobState::isFinished).isPresent()
                                || Vocabulary.is("inert", word));
        for (String word : words) {
            Vocabulary.state(word)
                    .filter(state -> state == JobState.FAILED || state == JobState.CANCELLED)
                    .ifPresent(state -> split(
                            JobState.DONE,
                            new Mark(
                                    word,
                                    column.name(),
                                    "\"" + word + "\" in " + column.name(),
                                    column.of("j") + "::text = " + Sql.literal(word),
                                    row -> word.equals(row.get(column.name()))),
                            state,
                            rows.in(state).isEmpty(),
                            onlyOutcomes
                                    && rows.in(JobState.QUEUED).stream()
                                            .noneMatch(row -> word.equals(row.get(column.name())))));
        }
    }

    private void sideTable(Link side) {
        String name = side.table().name();
        String sql = membership(side);
        Mark member = new Mark(name, name, "a row in " + name, sql, row -> "true".equals(row.get(sql)));
        JobState named = NameWords.of(name).reversed().stream()
                .flatMap(word -> Vocabulary.sideTableState(word).stream())
                .findFirst()
                .orElse(JobState.OTHER);
        JobState likely = named;
        if (named == JobState.OTHER) {
            boolean claim = !side.roles()
                    .all(ColumnRole.WORKER, ColumnRole.LEASE_EXPIRES, ColumnRole.LOCKED, ColumnRole.HEARTBEAT)
                    .isEmpty();
            likely = claim ? JobState.RUNNING : side.roles().has(ColumnRole.ERROR) ? JobState.FAILED : JobState.OTHER;
        }
        // Rows that finished jobs have too are details or history.
        boolean unfinishedOnly = member.among(rows.in(JobState.DONE)) == 0;
        boolean news = likely == JobState.OTHER
                ? !table.isStored(Field.STATE)
                        && member.among(rows.in(JobState.QUEUED))
                                < rows.in(JobState.QUEUED).size()
                : likely != JobState.QUEUED && rows.in(likely).isEmpty();
        boolean proof = named != JobState.OTHER && !table.isStored(Field.STATE);
        split(
                JobState.QUEUED,
                member,
                likely == JobState.OTHER ? JobState.QUEUED : likely,
                unfinishedOnly && news,
                proof);
    }

    private void split(JobState whole, Mark mark, JobState likely, boolean suspect, boolean proof) {
        boolean shown = (foresight && proof) || mark.among(rows.in(whole)) > 0;
        add(mark.splitting(whole, likely, suspect && shown, proof));
    }

    private void add(Clue clue) {
        found.merge(clue.name(), clue, (first, second) -> first.evidence().isEmpty() ? second : first);
    }
}

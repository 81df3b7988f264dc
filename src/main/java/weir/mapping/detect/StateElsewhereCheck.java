package weir.mapping.detect;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import weir.db.catalog.Relation.Category;
import weir.db.catalog.Relation.Column;
import weir.mapping.detect.RelatedTables.Link;
import weir.mapping.detect.sample.StateValues;
import weir.mapping.detect.sample.TableDefinition;
import weir.mapping.detect.words.ColumnRole;
import weir.mapping.detect.words.ColumnRoles;
import weir.mapping.detect.words.NameWords;
import weir.mapping.detect.words.Vocabulary;
import weir.model.Doubt;
import weir.model.JobState;

/**
 * Signs that the state column is not all of a job's state. An action changes only that column, and an application whose
 * two records of a job disagree may drop the job or stop.
 *
 * @param written the columns that the mapping's own actions keep up, which are no cause for doubt
 */
record StateElsewhereCheck(TableEvidence jobs, ColumnRoles roles, Set<String> written) {
    private static final Pattern STATE_IN_JSON =
            Pattern.compile("(?i)(?:state|status)\\\\?\"\\s*+:\\s*+\\\\?\"?([\\p{L}\\p{N}_ -]{1,40}+)");
    private static final int MAX_SIDE_TABLES = 20;

    List<Doubt> doubts() {
        List<String> signs = new ArrayList<>();
        roles.get(ColumnRole.STATE).stream()
                .flatMap(state -> copies(state).stream())
                .forEach(column -> signs.add("the column " + column.name() + " holds a copy of it"));
        roles.named(ColumnRole.VERSION)
                .filter(column -> !written.contains(column.name()))
                // Text such as "2.1.0" is the version of the application.
                .filter(column ->
                        column.category() != Category.TEXT || column.name().matches("(?i).*(stamp|etag)"))
                .forEach(column -> signs.add("the column " + column.name() + " may have to rise at each change"));
        Stream.of(ColumnRole.FINISHED_AT, ColumnRole.FAILED, ColumnRole.CANCELLED)
                .flatMap(roles::named)
                .filter(column -> column.category() == Category.BOOLEAN && roles.has(ColumnRole.STATE))
                .filter(column -> !written.contains(column.name()) && !column.generated())
                .forEach(column -> signs.add("the flag " + column.name() + " repeats it"));
        roles.named(ColumnRole.ATTEMPTS_LEFT)
                .filter(column -> !written.contains(column.name()))
                .forEach(column -> signs.add("the column " + column.name() + " may bar another attempt"));
        jobs.relatedTables().sideTables().stream()
                .limit(MAX_SIDE_TABLES)
                .filter(this::holdsState)
                .forEach(link -> signs.add("the table " + link.table().name() + " may hold part of it"));
        return signs.isEmpty()
                ? List.of()
                : List.of(Doubt.ofWriting(
                        "A job's state may be kept in more than one place: " + String.join("; ", signs)
                                + ". Weir would change only one of them. A developer can say in a mapping file what"
                                + " each action must write.",
                        ""));
    }

    private List<Column> copies(Column state) {
        Map<String, List<Map<String, String>>> byValue = jobs.longTexts(state).stream()
                .filter(row -> row.containsKey(state.name()))
                .collect(Collectors.groupingBy(row -> row.getOrDefault(state.name(), "")));
        return jobs.table().columns().stream()
                .filter(column -> !column.equals(state) && !written.contains(column.name()))
                .filter(column -> !column.generated())
                .filter(column -> isCopy(column, byValue, jobs.values(state)))
                .toList();
    }

    /** A copy is there in every state and changes with it. A result that says "completed" is there only at the end. */
    private static boolean isCopy(Column column, Map<String, List<Map<String, String>>> byValue, StateValues values) {
        int matched = 0;
        Set<String> codes = new HashSet<>();
        for (Map.Entry<String, List<Map<String, String>>> rows : byValue.entrySet()) {
            List<String> texts = rows.getValue().stream()
                    .map(row -> row.get(column.name()))
                    .filter(text -> text != null && text.length() > 2)
                    .toList();
            if (texts.isEmpty()) {
                return false;
            }
            Set<String> its = texts.stream()
                    .map(text -> statesIn(text).reduce("", (_, last) -> last))
                    .collect(Collectors.toSet());
            if (its.size() == 1 && !its.contains("")) {
                codes.addAll(its);
            }
            String word = values.word(rows.getKey());
            Pattern quoted = Pattern.compile(
                    "(?i)(^|[\"'\\p{Cntrl}]|[:=] ?:?)" + Pattern.quote(word) + "($|[\\\\\"'\\p{Cntrl}])");
            long holding = texts.stream()
                    .filter(text -> namesState(text, word)
                            || (!values.isCode(rows.getKey())
                                    && quoted.matcher(text).find()))
                    .count();
            matched += 2 * holding > texts.size() ? 1 : 0;
        }
        boolean onlyDone = byValue.keySet().stream()
                .allMatch(value -> Vocabulary.state(values.word(value)).equals(Optional.of(JobState.DONE)));
        // Each state has a code of its own under a key such as "status".
        boolean coded = codes.size() >= 3 && codes.size() == byValue.size();
        return coded || matched >= 2 || (matched == 1 && byValue.size() == 1 && (column.required() || !onlyDone));
    }

    /** Whether a key such as "status" has that state, in the same word or another. */
    private static boolean namesState(String text, String word) {
        Optional<JobState> meaning = Vocabulary.state(word);
        return statesIn(text)
                .anyMatch(value -> value.equalsIgnoreCase(word)
                        || (meaning.isPresent() && Vocabulary.state(value).equals(meaning)));
    }

    private static Stream<String> statesIn(String text) {
        return STATE_IN_JSON.matcher(text).results().map(found -> found.group(1).strip());
    }

    private boolean holdsState(Link link) {
        ColumnRoles side = link.roles();
        return NameWords.of(link.table().name()).stream()
                        .filter(word -> !NameWords.of(jobs.table().name()).contains(word))
                        .anyMatch(word -> Vocabulary.names("state", word))
                || side.named(ColumnRole.STATE)
                        .anyMatch(column -> !column.name().matches(TableEvidence.NOT_A_JOBS_STATE))
                || side.has(ColumnRole.LEASE_EXPIRES)
                || side.named(ColumnRole.CLAIM).findAny().isPresent()
                || isMembership(link);
    }

    /** A table such as ready_jobs, with at most one row for each job and only bookkeeping columns: having a row is a state. */
    private boolean isMembership(Link link) {
        List<Column> bookkeeping = link.roles()
                .all(
                        ColumnRole.KEY,
                        ColumnRole.WORKER,
                        ColumnRole.ERROR,
                        ColumnRole.QUEUE,
                        ColumnRole.PRIORITY,
                        ColumnRole.ATTEMPT);
        return link.table().columns().stream()
                        .allMatch(column ->
                                column.equals(link.own()) || column.isTimestamp() || bookkeeping.contains(column))
                && TableDefinition.read(jobs.database(), link.table())
                        .uniqueKeys()
                        .contains(List.of(link.own().name()));
    }
}

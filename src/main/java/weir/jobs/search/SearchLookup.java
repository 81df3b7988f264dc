package weir.jobs.search;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.db.Transaction;
import weir.db.catalog.Relation;
import weir.jobs.search.SearchResult.Match;
import weir.mapping.index.IndexAdvice;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.resolve.MappedTable;
import weir.model.Dimension;
import weir.model.Field;
import weir.scan.Condition;
import weir.scan.TypedEquality;
import weir.sql.Sql;

/**
 * One way in which a text may name jobs.
 *
 * @param table the one that holds the column
 * @param advice the index that would serve it
 * @param each the same for each entry of a list by itself, which tells which of them were found
 */
record SearchLookup(
        Match match,
        MappedTable table,
        Condition where,
        @Nullable IndexAdvice advice,
        Map<SearchTerm, Condition> each) {
    /** Shorter parts would match nearly every name. */
    private static final int MIN_PART = 3;

    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{M}\\p{N}_]+");

    SearchLookup(Match match, MappedTable table, Condition where, @Nullable IndexAdvice advice) {
        this(match, table, where, advice, Map.of());
    }

    /** The probes that a function gives for all entries together, each knowing what it gives for one alone. */
    static List<SearchLookup> forEach(List<SearchTerm> entries, Function<List<SearchTerm>, List<SearchLookup>> probes) {
        List<SearchLookup> all = new ArrayList<>();
        for (SearchLookup probe : entries.isEmpty() ? List.<SearchLookup>of() : probes.apply(entries)) {
            int place = all.size();
            Map<SearchTerm, Condition> each = new LinkedHashMap<>();
            for (SearchTerm entry : entries) {
                probes.apply(List.of(entry)).stream()
                        .skip(place)
                        .findFirst()
                        .ifPresent(own -> each.put(entry, own.where()));
            }
            all.add(new SearchLookup(probe.match(), probe.table(), probe.where(), probe.advice(), each));
        }
        return all;
    }

    /** Those of the entries for which this probe finds a job among some rows. */
    List<SearchTerm> answered(Transaction transaction, MappedQueue queue, List<SearchTerm> entries, Condition rows) {
        List<SearchTerm> asked = entries.stream().filter(each::containsKey).toList();
        Sql exists = Sql.load(SearchLookup.class, "entry-found").with(queue.fragments());
        return IntStream.range(0, asked.size())
                .mapToObj(place -> {
                    Condition own = rows.and(each.getOrDefault(asked.get(place), Condition.FALSE));
                    return new Condition(
                            exists.with("place", String.valueOf(place))
                                    .with("where", own.sql())
                                    .text(),
                            own.values());
                })
                .reduce((some, next) -> some.join(" UNION ALL ", next))
                .map(all -> transaction
                        .query(all.sql())
                        .bindMap(all.values())
                        .mapTo(Integer.class)
                        .list())
                .orElse(List.of())
                .stream()
                .map(asked::get)
                .toList();
    }

    /** The ids in the text that the column could hold. */
    static List<String> ids(MappedTable table, Field field, SearchText text) {
        return table.has(field) ? ids(table.definition(field).type(), text) : List.of();
    }

    private static List<String> ids(String type, SearchText text) {
        if (!TypedEquality.isText(type)) {
            return type.equals("uuid") ? text.uuids() : text.numbers();
        }
        return text.words().stream()
                .flatMap(word -> Stream.of(word, word.toLowerCase(Locale.ROOT), word.toUpperCase(Locale.ROOT)))
                .distinct()
                .toList();
    }

    /** For the job's key or its document's id: whole ids, or the start of a UUID. */
    static List<SearchLookup> byId(MappedQueue queue, Field field, List<String> ids, SearchText text) {
        MappedTable jobs = queue.jobs();
        if (!jobs.has(field)) {
            return List.of();
        }
        Match match = field == Field.KEY ? Match.JOB_ID : Match.DOCUMENT_ID;
        IndexAdvice advice = IndexAdvice.forSearch(jobs, field);
        if (text.uuidStart() != null && jobs.definition(field).type().equals("uuid")) {
            Condition between = bound(jobs, field, ">=", text.uuidStart(), "0")
                    .and(bound(jobs, field, "<=", text.uuidStart(), "f"));
            return List.of(new SearchLookup(Match.START_OF_ID, jobs, between, advice));
        }
        Condition equal = TypedEquality.of(jobs, field, ids);
        return equal.equals(Condition.FALSE) ? List.of() : List.of(new SearchLookup(match, jobs, equal, advice));
    }

    /**
     * For the part of a composite key that people know a job by: the first that is not its queue's name.
     *
     * @param queues every queue's name, with which the key's index serves; empty if they are not known
     */
    static List<SearchLookup> byPartOfKey(MappedTable jobs, List<String> queues, SearchText text) {
        Relation.Column part = jobs.keyParts().stream()
                .filter(column -> !jobs.has(Field.QUEUE) || !column.equals(jobs.definition(Field.QUEUE)))
                .findFirst()
                .orElseThrow();
        Condition equal = TypedEquality.of(jobs.sql(part), part.type(), "key_parts", ids(part.type(), text));
        if (equal.equals(Condition.FALSE)) {
            return List.of();
        }
        Condition where = queues.isEmpty()
                ? equal
                : TypedEquality.of(jobs, Field.QUEUE, queues).and(equal);
        return List.of(new SearchLookup(Match.JOB_ID, jobs, where, null));
    }

    /** The mapping's own search, or else the typed words in a row, so that "article 17" finds {"article": 17}. */
    static List<SearchLookup> byPayload(MappedQueue queue, List<String> phrases) {
        MappedTable jobs = queue.jobs();
        String search = queue.search();
        if (search != null) {
            Condition any = Condition.anyOf(phrases.stream()
                    .map(phrase -> Condition.of(search, "search_text", phrase))
                    .toList());
            return List.of(
                    new SearchLookup(Match.PAYLOAD, jobs, new Condition("(" + any.sql() + ")", any.values()), null));
        }
        String pattern = phrases.stream()
                .filter(phrase -> phrase.length() >= MIN_PART || phrase.matches("\\d+"))
                .map(SearchLookup::inARow)
                .filter(words -> !words.isEmpty())
                .collect(Collectors.joining("|"));
        if (pattern.isEmpty() || !(jobs.has(Field.PAYLOAD) || jobs.has(Field.KIND))) {
            return List.of();
        }
        String searched = "concat_ws(' ', " + jobs.sql(Field.KIND) + ", " + jobs.sql(Field.PAYLOAD) + ")";
        return List.of(
                new SearchLookup(Match.PAYLOAD, jobs, Condition.of(searched + " ~* :words", "words", pattern), null));
    }

    /** A number must be whole: 17 is not found in 170. */
    private static String inARow(String phrase) {
        String words = WORD.matcher(phrase).results().map(MatchResult::group).collect(Collectors.joining("\\W+"));
        return (words.matches("\\d.*") ? "(^|\\D)" : "") + words + (words.matches(".*\\d") ? "(\\D|$)" : "");
    }

    private static Condition bound(MappedTable jobs, Field field, String operator, String start, String filler) {
        String name = "bound_" + filler;
        return Condition.of(
                jobs.sql(field) + " " + operator + " CAST(:" + name + " AS uuid)",
                name,
                start + filler.repeat(32 - start.length()));
    }

    /** Whole file names: in any letter case, which an index on lower() serves, and as typed, which a plain one does. */
    static List<SearchLookup> byFileName(MappedQueue queue, List<String> names) {
        Condition anyCase = Condition.of(
                "lower(" + queue.tableOf(Field.FILE_NAME).sql(Field.FILE_NAME)
                        + "::text) = ANY (string_to_array(lower(:names), chr(10)))",
                "names",
                String.join("\n", spellings(names)));
        return byWholeName(queue, Field.FILE_NAME, Match.FILE_NAME, names).stream()
                .flatMap(exact -> Stream.of(new SearchLookup(exact.match, exact.table, anyCase, exact.advice), exact))
                .toList();
    }

    static List<SearchLookup> byName(MappedQueue queue, Dimension dimension, List<String> names) {
        return byWholeName(queue, dimension.field(), Match.of(dimension), names);
    }

    private static List<SearchLookup> byWholeName(MappedQueue queue, Field field, Match match, List<String> names) {
        MappedTable table = queue.tableOf(field);
        if (!table.has(field) || names.isEmpty()) {
            return List.of();
        }
        Condition equal = TypedEquality.of(table, field, spellings(names));
        return List.of(new SearchLookup(match, table, equal, IndexAdvice.forSearch(table, field)));
    }

    /** Names that hold the typed words in that order, so "invoice 12" finds Invoice_12.pdf. */
    static List<SearchLookup> byPart(MappedQueue queue, Field field, List<String> names) {
        MappedTable table = queue.tableOf(field);
        String[] patterns = spellings(names).stream()
                .filter(name -> name.length() >= MIN_PART)
                .map(name -> "%" + name.replaceAll("[\\\\%_]", "\\\\$0").replace(' ', '%') + "%")
                .toArray(String[]::new);
        if (!table.has(field) || patterns.length == 0) {
            return List.of();
        }
        Condition like =
                Condition.of(table.sql(field) + "::text ILIKE ANY (CAST(:parts AS text[]))", "parts", patterns);
        return List.of(new SearchLookup(Match.PART_OF_NAME, table, like, IndexAdvice.forPartOf(table, field)));
    }

    /** A file uploaded from a Mac often has its accents as separate characters. */
    private static List<String> spellings(List<String> names) {
        return names.stream()
                .flatMap(name -> Stream.of(name, Normalizer.normalize(name, Normalizer.Form.NFD)))
                .distinct()
                .toList();
    }
}

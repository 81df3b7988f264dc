package weir.browse;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.browse.Found.Match;
import weir.mapping.Field;
import weir.mapping.IndexAdvice;
import weir.mapping.MappedQueue;
import weir.mapping.MappedTable;
import weir.mapping.Relation;

/**
 * One way in which a text may name jobs.
 *
 * @param table the one that holds the column
 * @param advice the index that would serve it
 */
record Probe(
        Match match,
        MappedTable table,
        Condition where,
        @Nullable IndexAdvice advice) {
    /** Shorter parts would match nearly every name. */
    private static final int SHORTEST_PART = 3;

    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{M}\\p{N}_]+");

    /** The ids in the text that the column could hold. */
    static List<String> ids(MappedTable table, Field field, SearchText text) {
        return table.has(field) ? ids(table.definition(field).type(), text) : List.of();
    }

    private static List<String> ids(String type, SearchText text) {
        if (!Equality.isText(type)) {
            return type.equals("uuid") ? text.uuids() : text.numbers();
        }
        return text.words().stream()
                .flatMap(word -> Stream.of(word, word.toLowerCase(Locale.ROOT), word.toUpperCase(Locale.ROOT)))
                .distinct()
                .toList();
    }

    /** For the job's key or its document's id: whole ids, or the start of a UUID. */
    static List<Probe> byId(MappedQueue queue, Field field, List<String> ids, SearchText text) {
        MappedTable jobs = queue.jobs();
        if (!jobs.has(field)) {
            return List.of();
        }
        Match match = field == Field.KEY ? Match.JOB_ID : Match.DOCUMENT_ID;
        IndexAdvice advice = IndexAdvice.forSearch(jobs, field);
        if (text.uuidStart() != null && jobs.definition(field).type().equals("uuid")) {
            Condition between = bound(jobs, field, ">=", text.uuidStart(), "0")
                    .and(bound(jobs, field, "<=", text.uuidStart(), "f"));
            return List.of(new Probe(Match.START_OF_ID, jobs, between, advice));
        }
        Condition equal = Equality.of(jobs, field, ids);
        return equal.equals(Condition.FALSE) ? List.of() : List.of(new Probe(match, jobs, equal, advice));
    }

    /**
     * For the part of a composite key that people know a job by: the first that is not its queue's name.
     *
     * @param queues every queue's name, with which the key's index serves; empty if they are not known
     */
    static List<Probe> byPartOfKey(MappedTable jobs, List<String> queues, SearchText text) {
        Relation.Column part = jobs.keyParts().stream()
                .filter(column -> !jobs.has(Field.QUEUE) || !column.equals(jobs.definition(Field.QUEUE)))
                .findFirst()
                .orElseThrow();
        Condition equal = Equality.of(jobs.sql(part), part.type(), "key_parts", ids(part.type(), text));
        if (equal.equals(Condition.FALSE)) {
            return List.of();
        }
        Condition where = queues.isEmpty()
                ? equal
                : Equality.of(jobs, Field.QUEUE, queues).and(equal);
        return List.of(new Probe(Match.JOB_ID, jobs, where, null));
    }

    /** The mapping's own search, or else the typed words in a row, so that "article 17" finds {"article": 17}. */
    static List<Probe> byPayload(MappedQueue queue, SearchText text) {
        MappedTable jobs = queue.jobs();
        String typed = text.words().isEmpty() ? "" : text.words().getFirst();
        if (queue.search() != null) {
            return List.of(new Probe(Match.PAYLOAD, jobs, Condition.of(queue.search(), "search_text", typed), null));
        }
        List<String> phrases = text.uuids().isEmpty() ? text.names() : text.uuids();
        String pattern = phrases.stream()
                .filter(phrase ->
                        phrase.length() >= SHORTEST_PART || text.numbers().contains(phrase))
                .limit(SearchText.MOST_NAMES)
                .map(Probe::inARow)
                .filter(words -> !words.isEmpty())
                .collect(Collectors.joining("|"));
        if (pattern.isEmpty() || !(jobs.has(Field.PAYLOAD) || jobs.has(Field.KIND))) {
            return List.of();
        }
        String searched = "concat_ws(' ', " + jobs.sql(Field.KIND) + ", " + jobs.sql(Field.PAYLOAD) + ")";
        return List.of(new Probe(Match.PAYLOAD, jobs, Condition.of(searched + " ~* :words", "words", pattern), null));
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

    /** Whole names: as typed, which a plain index serves, and in any letter case, which one on lower() does. */
    static List<Probe> byName(MappedQueue queue, Field field, List<String> names) {
        MappedTable table = queue.tableOf(field);
        if (!table.has(field) || names.isEmpty()) {
            return List.of();
        }
        Match match = field == Field.TENANT ? Match.TENANT : Match.FILE_NAME;
        IndexAdvice advice = IndexAdvice.forSearch(table, field);
        List<String> spellings = spellings(names);
        List<Probe> probes = new ArrayList<>();
        if (field == Field.FILE_NAME) {
            Condition anyCase = Condition.of(
                    "lower(" + table.sql(field) + "::text) = ANY (string_to_array(lower(:names), chr(10)))",
                    "names",
                    String.join("\n", spellings));
            probes.add(new Probe(match, table, anyCase, advice));
        }
        probes.add(new Probe(match, table, Equality.of(table, field, spellings), advice));
        return probes;
    }

    /** Names that hold the typed words in that order, so "invoice 12" finds Invoice_12.pdf. */
    static List<Probe> byPart(MappedQueue queue, Field field, List<String> names) {
        MappedTable table = queue.tableOf(field);
        String[] patterns = spellings(names).stream()
                .filter(name -> name.length() >= SHORTEST_PART)
                .map(name -> "%" + name.replaceAll("[\\\\%_]", "\\\\$0").replace(' ', '%') + "%")
                .toArray(String[]::new);
        if (!table.has(field) || patterns.length == 0) {
            return List.of();
        }
        Condition like =
                Condition.of(table.sql(field) + "::text ILIKE ANY (CAST(:parts AS text[]))", "parts", patterns);
        return List.of(new Probe(Match.PART_OF_NAME, table, like, IndexAdvice.forPartOf(table, field)));
    }

    /** A file uploaded from a Mac often has its accents as separate characters. */
    private static List<String> spellings(List<String> names) {
        return names.stream()
                .flatMap(name -> Stream.of(name, Normalizer.normalize(name, Normalizer.Form.NFD)))
                .distinct()
                .toList();
    }
}

package weir.browse;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import weir.browse.Found.Match;
import weir.mapping.Field;
import weir.mapping.IndexAdvice;
import weir.mapping.MappedQueue;
import weir.mapping.MappedTable;

/**
 * One way in which a text may name jobs.
 *
 * @param table the one that holds the column
 * @param advice the index that would serve it
 */
record Probe(Match match, MappedTable table, Condition where, IndexAdvice advice) {
    /** Shorter parts would match nearly every name. */
    private static final int SHORTEST_PART = 3;

    /** The ids in the text that the column could hold. */
    static List<String> ids(MappedTable table, Field field, SearchText text) {
        if (!table.has(field)) {
            return List.of();
        }
        if (!Equality.isText(table, field)) {
            return table.definition(field).type().equals("uuid") ? text.uuids() : text.numbers();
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

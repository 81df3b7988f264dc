package weir.jobs.search;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.db.Transaction;
import weir.db.catalog.Relation;
import weir.jobs.JobRow;
import weir.jobs.TextSql;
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
 * One condition by which a search looks for jobs, such as "the file name is one of these".
 *
 * @param table the one that holds the field
 * @param whole true of those of its jobs in which the text is a whole value
 * @param advice the index that would serve it
 * @param byTerm for a list, the condition of each of its entries alone, which tells which of them were found
 */
record SearchLookup(
        Match match,
        MappedTable table,
        Field field,
        Condition where,
        Condition whole,
        @Nullable IndexAdvice advice,
        Map<SearchTerm, Condition> byTerm) {
    /** Shorter parts would match nearly every name. */
    private static final int MIN_PART = 3;

    private static final int MAX_WHOLE_KEYS = 20_000;

    private SearchLookup(Match match, MappedTable table, Field field, Condition where, @Nullable IndexAdvice advice) {
        this(match, table, field, where, where, advice, Map.of());
    }

    /** For a lookup that also finds parts of values. */
    private SearchLookup wholeIf(Condition test) {
        return new SearchLookup(match, table, field, where, where.and(test), advice, byTerm);
    }

    /** The lookups for all entries of a list together, each with its {@link #byTerm} filled in. */
    static List<SearchLookup> forEach(
            List<SearchTerm> entries, Function<List<SearchTerm>, List<SearchLookup>> lookups) {
        List<SearchLookup> all = new ArrayList<>();
        for (SearchLookup lookup : entries.isEmpty() ? List.<SearchLookup>of() : lookups.apply(entries)) {
            int position = all.size();
            Map<SearchTerm, Condition> byTerm = new LinkedHashMap<>();
            for (SearchTerm entry : entries) {
                lookups.apply(List.of(entry)).stream()
                        .skip(position)
                        .findFirst()
                        .ifPresent(own -> byTerm.put(entry, own.where()));
            }
            all.add(new SearchLookup(
                    lookup.match, lookup.table, lookup.field, lookup.where, lookup.whole, lookup.advice, byTerm));
        }
        return all;
    }

    /** How it matches, for the description of a list or an action. */
    String describe() {
        if (!match.equals(Match.PART_OF_NAME)) {
            return match.words();
        }
        return field == Field.FILE_NAME ? "part of a file name" : "part of a " + field.word() + "'s name";
    }

    /**
     * True of the jobs that it finds by an id, or a name in a dimension, which the text only resembles. A write may
     * take none of those. Words of a file name or a payload, and the start of a UUID, are meant to match loosely.
     */
    Condition inexact(SearchText text) {
        boolean partOfName = match.equals(Match.PART_OF_NAME) && field != Field.FILE_NAME;
        boolean wholeText = (match.isWholeId() || match.isDimension()) && TypedEquality.isText(table, field);
        if (!partOfName && !wholeText) {
            return Condition.FALSE;
        }
        List<String> typed = Stream.of(text.words(), text.names(), text.numbers())
                .flatMap(List::stream)
                .toList();
        Condition exact = TypedEquality.of(table, field, typed);
        if (field == Field.KEY && table.keyParts().size() > 1) {
            exact = exact.or(hasKeyPart(table, typed));
        }
        return where.and(new Condition("NOT (" + exact.sql() + ")", exact.values()));
    }

    /** Those of the entries for which this lookup finds a job among some rows. */
    List<SearchTerm> answered(Transaction transaction, MappedQueue queue, List<SearchTerm> entries, Condition rows) {
        List<SearchTerm> asked = entries.stream().filter(byTerm::containsKey).toList();
        Sql exists = Sql.load(SearchLookup.class, "entry-found").with(queue.fragments());
        Condition all = null;
        for (int place = 0; place < asked.size(); place++) {
            Condition own = rows.and(byTerm.getOrDefault(asked.get(place), Condition.FALSE));
            Sql one = exists.with("place", String.valueOf(place)).with("where", own);
            Condition next = new Condition(one.text(), one.values());
            all = all == null ? next : all.join(" UNION ALL ", next);
        }
        return all == null
                ? List.of()
                : transaction
                        .query(all.sql())
                        .bindMap(all.values())
                        .mapTo(Integer.class)
                        .map(asked::get)
                        .list();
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
            return List.of(new SearchLookup(Match.START_OF_ID, jobs, field, between, advice).wholeIf(Condition.FALSE));
        }
        Condition equal = TypedEquality.of(jobs, field, ids);
        return equal.equals(Condition.FALSE) ? List.of() : List.of(new SearchLookup(match, jobs, field, equal, advice));
    }

    /**
     * For the {@link #knownKeyPart part} of a composite key that people know a job by.
     *
     * @param queues every queue's name, with which the key's index serves; empty if they are not known
     */
    static List<SearchLookup> byPartOfKey(MappedTable jobs, List<String> queues, SearchText text) {
        List<String> ids = ids(knownKeyPart(jobs).type(), text);
        Condition equal = hasKeyPart(jobs, ids);
        if (equal.equals(Condition.FALSE)) {
            return List.of();
        }
        Condition where = equal;
        if (!queues.isEmpty()) {
            boolean queueAndId = jobs.keyParts().equals(List.of(jobs.definition(Field.QUEUE), knownKeyPart(jobs)));
            // With whole keys, each queue's partition is asked for that queue alone.
            where = queueAndId && queues.size() * ids.size() <= MAX_WHOLE_KEYS
                    ? TypedEquality.of(
                            jobs,
                            Field.KEY,
                            queues.stream()
                                    .flatMap(queue -> ids.stream().map(id -> JobRow.keyPrefix(queue) + id))
                                    .toList())
                    : TypedEquality.of(jobs, Field.QUEUE, queues).and(equal);
        }
        return List.of(new SearchLookup(Match.JOB_ID, jobs, Field.KEY, where, null));
    }

    static Condition hasKeyPart(MappedTable jobs, List<String> values) {
        Relation.Column part = knownKeyPart(jobs);
        return TypedEquality.of(jobs.sql(part), part.type(), "key_parts", values);
    }

    /** The first column of the key that is not the queue's name. */
    private static Relation.Column knownKeyPart(MappedTable jobs) {
        return jobs.keyParts().stream()
                .filter(column -> !jobs.has(Field.QUEUE) || !column.equals(jobs.definition(Field.QUEUE)))
                .findFirst()
                .orElseThrow();
    }

    /** The mapping's own search, or else the typed words in a row, so that "article 17" finds {"article": 17}. */
    static List<SearchLookup> byPayload(MappedQueue queue, List<String> phrases) {
        MappedTable jobs = queue.jobs();
        String search = queue.search();
        if (search != null) {
            return List.of(
                    new SearchLookup(Match.PAYLOAD, jobs, Field.PAYLOAD, TextSql.ownSearch(search, phrases), null));
        }
        List<String> sought = phrases.stream()
                .filter(phrase -> phrase.length() >= MIN_PART || phrase.matches("\\d+"))
                .filter(TextSql::hasWord)
                .toList();
        if (sought.isEmpty() || !(jobs.has(Field.PAYLOAD) || jobs.has(Field.KIND))) {
            return List.of();
        }
        String searched = "concat_ws(' ', " + jobs.sql(Field.KIND) + ", " + TextSql.payload(jobs) + ")";
        return List.of(
                new SearchLookup(Match.PAYLOAD, jobs, Field.PAYLOAD, TextSql.hasWordsInARow(searched, sought), null)
                        .wholeIf(WholeValues.inPayload(jobs, sought)));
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
                String.join("\n", TextSql.spellings(names)));
        return byWholeName(queue, Field.FILE_NAME, Match.FILE_NAME, names).stream()
                .flatMap(exact -> Stream.of(
                        new SearchLookup(exact.match, exact.table, exact.field, anyCase, exact.advice), exact))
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
        Condition equal = TypedEquality.of(table, field, TextSql.spellings(names));
        return List.of(new SearchLookup(match, table, field, equal, IndexAdvice.forSearch(table, field)));
    }

    /** Names that hold the typed words in that order, so "invoice 12" finds Invoice_12.pdf. */
    static List<SearchLookup> byPart(MappedQueue queue, Field field, List<String> names) {
        MappedTable table = queue.tableOf(field);
        List<String> parts = TextSql.spellings(names).stream()
                .filter(name -> name.length() >= MIN_PART)
                .toList();
        if (!table.has(field) || parts.isEmpty()) {
            return List.of();
        }
        Condition like = TextSql.hasWordsInOrder(table.sql(field), parts);
        SearchLookup lookup =
                new SearchLookup(Match.PART_OF_NAME, table, field, like, IndexAdvice.forPartOf(table, field));
        return List.of(
                field == Field.FILE_NAME
                        ? lookup.wholeIf(WholeValues.isFileStem(table, TextSql.spellings(names)))
                        : lookup);
    }

    /**
     * For the entries of a list: whole file names, though the folder and the extension may be left out and a space
     * stands for any separator. So "invoice 12" finds Invoice_12.pdf, and not Invoice_120.pdf.
     */
    static List<SearchLookup> byFileStem(MappedQueue queue, List<String> names) {
        // The looser condition stays, since a trigram index serves it.
        return byPart(queue, Field.FILE_NAME, names).stream()
                .map(part -> new SearchLookup(Match.FILE_NAME, part.table, part.field, part.whole, part.advice))
                .toList();
    }
}

package weir.jobs.search;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import weir.jobs.ErrorSql;
import weir.jobs.JobFilter;
import weir.jobs.SearchFilter;
import weir.jobs.TextSql;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.resolve.MappedTable;
import weir.model.Field;
import weir.scan.Condition;
import weir.scan.PacedReader;
import weir.secrets.Secrets;
import weir.sql.Sql;

/**
 * The payloads and errors of a few jobs. A secret that is typed without its key can be known only from the rows that
 * it matched.
 *
 * @param payloads masked
 * @param secrets those in the payloads and errors, in {@link #plain} spelling
 */
public record StoredTexts(List<String> payloads, List<String> secrets) {
    public static final int MAX_JOBS = 100;

    /** Shorter texts are within a secret by chance. */
    private static final int MIN_PART = 6;

    static StoredTexts read(PacedReader reader, MappedQueue queue, List<String> keys) {
        MappedTable jobs = queue.jobs();
        String column = jobs.has(Field.PAYLOAD) ? jobs.definition(Field.PAYLOAD).name() : "payload";
        Secrets known = queue.secrets();
        List<String> payloads = new ArrayList<>();
        List<String> secrets = new ArrayList<>();
        reader.readInParts(
                keys,
                2 * MAX_JOBS,
                (transaction, part) -> transaction
                        .query(Sql.load(StoredTexts.class, "job-texts")
                                .with(queue.fragments())
                                .with("payload_text", TextSql.payload(jobs))
                                .with("own_error", jobs.sql(Field.ERROR))
                                .with("error_start", ErrorSql.start(queue))
                                .with("where", Condition.keys(queue, part)))
                        .map((row, _) -> Stream.of(row.getString(1), row.getString(2), row.getString(3))
                                .map(text -> Objects.toString(text, ""))
                                .toList())
                        .list(),
                (_, rows) -> rows.forEach(row -> {
                    payloads.add(known.mask(column, row.getFirst()));
                    for (int i = 0; i < row.size(); i++) {
                        String text = row.get(i);
                        (i == 0 ? known.find(column, text) : known.find(text))
                                .forEach(span -> secrets.add(plain(text.substring(span.start(), span.end()))));
                    }
                }));
        return new StoredTexts(payloads, secrets);
    }

    /**
     * The filter as it may be described, and only that: each typed text that is a secret has become the mask.
     *
     * @param matched the keys of some jobs that meet it
     */
    public static JobFilter masked(JobFilter filter, List<String> matched, PacedReader reader, MappedQueue queue) {
        SearchFilter search = filter.searched();
        if (search == null && filter.texts().isEmpty()) {
            return filter;
        }
        // The search may have found the secret only in jobs that the rest of the filter leaves out.
        Stream<String> found = search == null ? Stream.of() : search.foundByPayload().stream();
        StoredTexts stored = read(
                reader, queue, Stream.concat(matched.stream(), found).distinct().toList());
        JobFilter masked = filter;
        for (Map.Entry<Field, String> text : filter.texts().entrySet()) {
            masked = masked.withText(text.getKey(), stored.mask(text.getValue()));
        }
        return masked.withSearched(search == null ? null : search.reworded(stored::mask, by -> by));
    }

    String mask(String typed) {
        boolean secret = Stream.concat(Stream.of(typed), Stream.of(typed.split("[\\s:=]+", -1)))
                .map(StoredTexts::plain)
                .filter(word -> !word.isEmpty())
                .anyMatch(word -> secrets.stream().anyMatch(stored -> overlap(word, stored)));
        return secret ? Secrets.MASK : typed;
    }

    private static boolean overlap(String one, String other) {
        return Math.min(one.length(), other.length()) < MIN_PART
                ? one.equals(other)
                : one.contains(other) || other.contains(one);
    }

    /** Only the letters and digits, in one case, since a search forgives the rest. */
    static String plain(String text) {
        return text.replaceAll("[^\\p{L}\\p{N}]+", "").toLowerCase(Locale.ROOT);
    }
}

package weir.mapping.spec;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import weir.model.Field;
import weir.model.UsageException;

/**
 * The order in which workers take the jobs that are due. It is written as the ORDER BY of their claim, with fields in
 * place of columns: {@code priority desc, ready_at}.
 *
 * @param acrossQueues the same workers take from every named queue, so all jobs stand in one line
 */
public record ClaimOrder(List<Term> terms, boolean acrossQueues) {
    /** The fields that an order may name. */
    public static final List<Field> FIELDS = List.of(Field.PRIORITY, Field.READY_AT, Field.ENQUEUED_AT, Field.KEY);

    private static final String ACROSS_QUEUES = " across queues";
    private static final Pattern TERM = Pattern.compile("(\\S+)(?: (asc|desc))?(?: nulls (first|last))?");

    /** One field of the order. As in PostgreSQL, NULL is the greatest value unless the term says otherwise. */
    public record Term(Field field, boolean descending, boolean nullsFirst) {
        private static Term parse(String text) {
            Matcher term = TERM.matcher(text.strip());
            if (!term.matches()) {
                throw new UsageException("\"" + text.strip()
                        + "\" is not part of a claim order. Write one such as \"priority desc, ready_at\".");
            }
            boolean descending = "desc".equals(term.group(2));
            return new Term(
                    Field.among(FIELDS, term.group(1)),
                    descending,
                    term.group(3) == null ? descending : term.group(3).equals("first"));
        }

        private String text() {
            String nulls = nullsFirst ? " nulls first" : " nulls last";
            return field.word() + (descending ? " desc" : "") + (nullsFirst == descending ? "" : nulls);
        }
    }

    public ClaimOrder {
        terms = List.copyOf(terms);
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static ClaimOrder parse(String typed) {
        String text = typed.strip().toLowerCase(Locale.ROOT).replaceAll("\\s+", " ");
        List<Term> terms = Stream.of(
                        text.replaceFirst(",?" + ACROSS_QUEUES + "$", "").split(",", -1))
                .map(Term::parse)
                .toList();
        if (terms.stream().map(Term::field).distinct().count() < terms.size()) {
            throw new UsageException("the claim order \"" + text + "\" names a field twice.");
        }
        return new ClaimOrder(terms, text.endsWith(ACROSS_QUEUES));
    }

    @JsonValue
    public String text() {
        return terms.stream().map(Term::text).collect(Collectors.joining(", ", "", acrossQueues ? ACROSS_QUEUES : ""));
    }

    /** The term of that field. For a priority, {@code descending} says that the highest number goes first. */
    public Optional<Term> term(Field field) {
        return terms.stream().filter(term -> term.field() == field).findFirst();
    }

    /** Only the terms of some fields; empty if that leaves none. */
    public Optional<ClaimOrder> keeping(Predicate<Field> wanted) {
        List<Term> kept =
                terms.stream().filter(term -> wanted.test(term.field())).toList();
        return kept.isEmpty() ? Optional.empty() : Optional.of(new ClaimOrder(kept, acrossQueues));
    }
}

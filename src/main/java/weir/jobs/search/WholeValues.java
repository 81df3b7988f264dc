package weir.jobs.search;

import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import weir.jobs.JobFilter;
import weir.jobs.JobRow;
import weir.jobs.SearchFilter;
import weir.jobs.TextSql;
import weir.jobs.list.JobQuery;
import weir.jobs.list.JobReader;
import weir.jobs.list.JobSort;
import weir.mapping.QueueConnection;
import weir.mapping.resolve.MappedTable;
import weir.model.Dimension;
import weir.model.Field;
import weir.model.Spelling;
import weir.model.UsageException;
import weir.scan.Condition;
import weir.scan.PacedReader;
import weir.scan.Progress;
import weir.scan.TypedEquality;

/** Narrows a search to the jobs of which it names a whole value, for a write whose matches nobody has seen listed. */
record WholeValues(QueueConnection connection, Progress progress) {
    private static final int MAX_SUGGESTION = 200;

    /** A JSON string, with the colon that makes it a key, or else a bare word. */
    private static final Pattern VALUE =
            Pattern.compile("\"([^\"\\\\]*+(?:\\\\.[^\"\\\\]*+)*+)\"(\\s*:)?|[^\\s\"',=\\[\\]{}]+");

    /**
     * The filter, with its search narrowed.
     *
     * @param warn is told if some of the search's matches are left out
     * @throws UsageException if it matches only parts of values
     */
    JobFilter only(JobFilter filter, Consumer<String> warn) {
        SearchFilter search = filter.searched();
        if (search == null || search.whole().equals(Condition.TRUE)) {
            return filter;
        }
        SearchFilter whole = search.narrowed(search.whole());
        Condition notWhole = new Condition(
                "(" + search.whole().sql() + ") IS NOT TRUE", search.whole().values());
        List<JobRow> parts = some(filter.withSearched(search.narrowed(notWhole)), StoredTexts.MAX_JOBS);
        if (parts.isEmpty()) {
            return filter.withSearched(whole);
        }
        StoredTexts stored = StoredTexts.read(
                PacedReader.piecemeal(connection.database(), progress),
                connection.queue(),
                parts.stream().map(JobRow::key).toList());
        List<String> meant = holding(search.sought(), parts, stored);
        if (some(JobFilter.ALL.withSearched(whole), 1).isEmpty()) {
            List<String> typed = search.sought().stream().map(stored::mask).toList();
            throw new UsageException("The search for "
                    + (typed.size() == 1 ? Spelling.quoted(typed.getFirst()) : Spelling.listedBriefly(typed))
                    + " matches no whole value as it is stored, and an action takes no near miss."
                    + (meant.isEmpty() ? "" : " Did you mean " + DimensionNames.either(meant) + "?"));
        }
        warn.accept("Left out: jobs in which the text is not a whole value"
                + (meant.isEmpty() ? "." : ", such as " + DimensionNames.either(meant) + "."));
        return filter.withSearched(whole.reworded(typed -> typed, by -> by + ", whole values only"));
    }

    private List<JobRow> some(JobFilter filter, int limit) {
        return JobQuery.jobs(
                new JobReader(connection).list(filter, JobSort.ENQUEUED, false).after(null, limit, progress, _ -> {}));
    }

    /** The values that hold a typed text. They come from masked text, so none completes a secret. */
    private static List<String> holding(List<String> typed, List<JobRow> jobs, StoredTexts stored) {
        List<String> sought = typed.stream().map(StoredTexts::plain).toList();
        Stream<String> names = jobs.stream()
                .flatMap(job -> Stream.of(job.key(), job.document(), job.fileName(), job.name(Dimension.KIND))
                        .map(name -> Objects.toString(name, "")));
        Stream<String> values = stored.payloads().stream()
                .flatMap(payload -> VALUE.matcher(payload).results())
                .filter(value -> value.group(2) == null)
                .map(value -> Objects.requireNonNullElse(value.group(1), value.group()));
        return Stream.concat(names, values)
                .distinct()
                .filter(value -> value.length() <= MAX_SUGGESTION && !typed.contains(value))
                .filter(value -> sought.stream().anyMatch(StoredTexts.plain(value)::contains))
                .sorted()
                .toList();
    }

    /** True where a phrase is the job's kind, or a value in its payload, with or without the key before it. */
    static Condition inPayload(MappedTable jobs, List<String> phrases) {
        String payload = "CAST(" + TextSql.payload(jobs) + " AS text)";
        Condition isJson = Condition.of(payload + " ~ :json_start", "json_start", "^\\s*[\\[{\"]");
        Condition json = Condition.of(
                payload + " ~ :whole_json",
                "whole_json",
                phrases.stream().map(WholeValues::inJson).collect(Collectors.joining("|")));
        Condition text = Condition.of(
                payload + " ~ :whole_text",
                "whole_text",
                phrases.stream().map(WholeValues::inText).collect(Collectors.joining("|")));
        Condition value = isJson.and(json).or(new Condition("NOT (" + isJson.sql() + ")", isJson.values()).and(text));
        return jobs.has(Field.KIND) ? value.or(TypedEquality.of(jobs, Field.KIND, phrases)) : value;
    }

    private static String inJson(String phrase) {
        if (SearchTerm.isLikeAUuid(phrase)) {
            return anyCase(phrase);
        }
        // A quote may be escaped, as in JSON within a string. One that a colon follows ends a key.
        String string = "\\\\*\"(?!\\s*:)";
        String bare = "\\s*[,}\\]]";
        String value = "\"" + folder(phrase) + literal(phrase) + string;
        if (phrase.matches("-?[\\d.]+|true|false")) {
            value += "|(\"\\s*:|[,\\[])\\s*" + literal(phrase) + bare;
        }
        String[] pair = phrase.split("\"?[\\s:=]+\"?", 2);
        return pair.length < 2
                ? value
                : value + "|\"" + literal(pair[0]) + "\\\\*\"\\s*:\\s*(\\\\*\"" + literal(pair[1]) + string + "|"
                        + literal(pair[1]) + bare + ")";
    }

    /** In YAML, XML or a serialized object, a value is a run of the characters that ids and names are made of. */
    private static String inText(String phrase) {
        return SearchTerm.isLikeAUuid(phrase)
                ? anyCase(phrase)
                : "(^|[^[:alnum:]_./@-]|\\\\[0-7]{3})" + folder(phrase)
                        + literal(phrase).replace(" ", "[\\s:=\"']+") + "($|[^[:alnum:]_./@:=-])";
    }

    /** A file's name is whole without its folder. */
    private static String folder(String phrase) {
        return ListedFileNames.isName(phrase) ? "([^\"]*/)?" : "";
    }

    /** All spellings of a UUID are that id, wherever it stands. */
    private static String anyCase(String uuid) {
        return uuid.chars()
                .mapToObj(c -> c == '-' ? "-" : "[" + (char) c + Character.toUpperCase((char) c) + "]")
                .collect(Collectors.joining());
    }

    private static String literal(String text) {
        return text.replaceAll("\\p{Punct}", "\\\\$0");
    }

    /** True of a file with one of the names, whatever its folder and extension. A space stands for any separator. */
    static Condition isFileStem(MappedTable table, List<String> names) {
        String stems = names.stream()
                .map(name -> literal(name).replace(" ", "[ ._-]+"))
                .collect(Collectors.joining("|"));
        return Condition.of(
                table.sql(Field.FILE_NAME) + "::text ~* :stems",
                "stems",
                "(^|[/\\\\])(" + stems + ")(\\.[a-z][a-z0-9]{0,4})*$");
    }
}

package weir.action.journal;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What an action did to one job and its pages, as the journal keeps it.
 *
 * @param file the job's file name, if the queue has one
 * @param beforeVersion the row's {@code xmin} before the change; zero, as the other may be, for no row
 * @param columns those that the mapping's own SQL changed, by name; the whole row if it was deleted or put back
 */
public record JobChange(
        String job,
        @Nullable String document,
        @Nullable String file,
        long beforeVersion,
        long afterVersion,
        RowValues before,
        RowValues after,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Pages> pages,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, Cell> columns) {

    /** A column's value as text. */
    public record Cell(@Nullable String before, @Nullable String after) {}

    /**
     * Pages that changed alike.
     *
     * @param versions their row versions afterwards, where a trigger's subtransaction made those differ from the job's
     */
    public record Pages(
            RowValues before,
            RowValues after,
            List<Long> numbers,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Long> versions) {
        public Pages {
            versions = Objects.requireNonNullElse(versions, List.of());
        }
    }

    public JobChange {
        pages = Objects.requireNonNullElse(pages, List.of());
        columns = Objects.requireNonNullElse(columns, Map.of());
    }

    /** What the audit finds this change by: the ids of the job and its document, and its file with and without the folder. */
    Stream<String> searchKeys() {
        Stream<String> files = file == null
                ? Stream.empty()
                : Stream.of(file, file.substring(Math.max(file.lastIndexOf('/'), file.lastIndexOf('\\')) + 1))
                        .distinct()
                        .map(JobChange::fileKey);
        return Stream.concat(Stream.concat(Stream.of(job), Stream.ofNullable(document)), files);
    }

    /** Marked, so that a file named "17" is not taken for job 17. */
    public static String fileKey(String name) {
        return "file:" + name.strip().toLowerCase(Locale.ROOT);
    }

    public boolean deleted() {
        return afterVersion == 0;
    }

    public boolean reinserted() {
        return beforeVersion == 0;
    }

    public int pageCount() {
        return pages.stream().mapToInt(alike -> alike.numbers().size()).sum();
    }

    /** Such as "failed → queued at attempt 5, limit 5 → 6". */
    public String describe() {
        return deleted() || reinserted() ? before.state() + " → " + after.state() : before.describeChangeTo(after);
    }

    /** Such as "1-33 done → queued; 34 failed → queued". */
    public String describePages() {
        return pages.stream()
                .map(alike -> ranges(alike.numbers()) + " " + alike.before().state() + " → "
                        + alike.after().state())
                .collect(Collectors.joining("; "));
    }

    private static String ranges(List<Long> ascending) {
        StringJoiner ranges = new StringJoiner(", ");
        int first = 0;
        for (int i = 0; i < ascending.size(); i++) {
            if (i + 1 == ascending.size() || ascending.get(i + 1) != ascending.get(i) + 1) {
                ranges.add(
                        first == i ? String.valueOf(ascending.get(i)) : ascending.get(first) + "-" + ascending.get(i));
                first = i + 1;
            }
        }
        return ranges.toString();
    }
}

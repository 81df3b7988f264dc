package weir.action.rules;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import weir.jobs.JobFilter;
import weir.jobs.search.ExactNameCheck;
import weir.mapping.QueueConnection;
import weir.model.Field;
import weir.model.Format;
import weir.model.Spelling;
import weir.scan.Progress;
import weir.secrets.Secrets;

/** What an action is aimed at. A preview turns it into a fixed set of rows. */
public sealed interface ActionTarget {
    /**
     * Such as "page 34 of job 5f3a…".
     *
     * @param name what people call the job, if the target is a single one and has a name
     */
    String describe(ZoneId zone, @Nullable String name);

    /**
     * Runs before every preview. A search accepts near misses, but an action must name its jobs exactly. Keys are
     * checked by the preview, which learns which of them match no job.
     *
     * @throws weir.model.UsageException if a name or id, the named queue's included, is empty or a near miss
     */
    default void requireExact(QueueConnection connection, Progress progress) {
        ExactNameCheck names = new ExactNameCheck(connection, progress);
        names.requireQueue();
        switch (this) {
            case Jobs jobs -> jobs.keys().forEach(key -> ExactNameCheck.requireFilled("job id", key));
            case Pages pages -> ExactNameCheck.requireFilled("job id", pages.jobKey());
            case Document document -> names.requireIds(Field.DOCUMENT, List.of(document.id()));
            case Matching matching -> names.require(matching.filter());
        }
    }

    /** The pages that were singled out; none when whole jobs are meant. */
    default Set<Integer> pages() {
        return Set.of();
    }

    record Jobs(List<String> keys) implements ActionTarget {
        public Jobs {
            keys = keys.stream().distinct().toList();
        }

        @Override
        public String describe(ZoneId zone, @Nullable String name) {
            return keys.size() == 1
                    ? Objects.requireNonNullElse(name, "job " + keys.getFirst())
                    : Format.counted(keys.size(), "chosen job") + ": " + Spelling.listedBriefly(keys);
        }
    }

    /** All jobs of a document, or some of its pages, whether those are child rows or jobs of their own. */
    record Document(String id, Set<Integer> pages) implements ActionTarget {
        public Document {
            pages = Set.copyOf(pages);
        }

        public Document(String id) {
            this(id, Set.of());
        }

        @Override
        public String describe(ZoneId zone, @Nullable String name) {
            return pagesOf(pages)
                    + Objects.requireNonNullElse(
                            name, "document " + Secrets.known().mask(id));
        }
    }

    /** Rows of the pages table. */
    record Pages(String jobKey, Set<Integer> pages) implements ActionTarget {
        public Pages {
            if (pages.isEmpty()) {
                throw new IllegalArgumentException("No pages would mean all of them");
            }
            pages = Set.copyOf(pages);
        }

        @Override
        public String describe(ZoneId zone, @Nullable String name) {
            return pagesOf(pages) + Objects.requireNonNullElse(name, "job " + jobKey);
        }
    }

    record Matching(JobFilter filter) implements ActionTarget {
        @Override
        public String describe(ZoneId zone, @Nullable String name) {
            return filter.describe(zone);
        }
    }

    private static String pagesOf(Set<Integer> pages) {
        if (pages.isEmpty()) {
            return "";
        }
        List<String> runs = new ArrayList<>();
        for (int first : new TreeSet<>(pages)) {
            if (!pages.contains(first - 1)) {
                int last = first;
                while (pages.contains(last + 1)) {
                    last++;
                }
                String separator = last == first + 1 ? ", " : "-";
                runs.add(last == first ? String.valueOf(first) : first + separator + last);
            }
        }
        return (pages.size() == 1 ? "page " : "pages ") + String.join(", ", runs) + " of ";
    }
}

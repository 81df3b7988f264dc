package weir.cli;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import weir.jobs.JobFilter;
import weir.jobs.JobRow;
import weir.jobs.export.JobExport;
import weir.jobs.search.ExactNameCheck;
import weir.jobs.search.JobSearch;
import weir.jobs.search.SearchResult;
import weir.model.Dimension;
import weir.model.Format;
import weir.model.Spelling;
import weir.model.UsageException;
import weir.scan.FullScan;
import weir.scan.Progress;
import weir.service.QueueService;

@Command(name = "find")
final class FindCommand extends SourceCommand implements Runnable {
    @Parameters(
            index = "1..*",
            arity = "0..*",
            paramLabel = "TEXT",
            description = "Ids, a name or part of one, or a URL or log line that holds an id.")
    private List<String> words = new ArrayList<>();

    @Option(names = "--json", description = "Print an array with an object for each job.")
    private boolean json;

    @Option(names = "--text", paramLabel = "TEXT", description = "Only jobs that a search for this finds too.")
    private @Nullable String text;

    private final Map<Dimension, OptionSpec> names = new EnumMap<>(Dimension.class);

    @Spec
    void describe(CommandSpec find) {
        find.usageMessage()
                .description("Finds jobs by id, document, " + Dimension.anyFilter() + ", file name or payload.");
        for (Dimension dimension : Dimension.filters()) {
            names.put(
                    dimension,
                    OptionSpec.builder("--" + dimension.word())
                            .type(String.class)
                            .paramLabel(dimension.title().substring(0, 1))
                            .description("Only this " + dimension.word() + "'s jobs. With no TEXT, the newest of them.")
                            .build());
        }
        names.values().forEach(find::addOption);
    }

    @Override
    public void run() {
        if (words.isEmpty() && text == null && names.values().stream().allMatch(option -> option.getValue() == null)) {
            throw new UsageException("Give a TEXT to find, or a --kind, --tenant or --worker whose jobs to list.");
        }
        try (QueueService queue = openQueue()) {
            queue.description().notes().forEach(err()::println);
            SearchResult found = find(queue);
            if (json) {
                JobExport export = queue.export();
                out().println(Json.of(
                        found.hits().stream().map(hit -> json(export, hit)).toList()));
            } else if (found.hits().isEmpty()) {
                out().println("No job matches.");
            } else {
                table(found.hits().stream().map(SearchResult.Hit::job).toList()).forEach(out()::println);
            }
            warnOfWhatIsMissing(queue, found);
        }
    }

    private SearchResult find(QueueService queue) {
        Progress progress = new ScanProgress();
        JobFilter within = JobFilter.ALL;
        for (Map.Entry<Dimension, OptionSpec> name : names.entrySet()) {
            String typed = name.getValue().getValue();
            ExactNameCheck.requireFilled(name.getKey().word(), typed);
            if (typed != null) {
                within = within.with(
                        name.getKey(), queue.dimensionNames(name.getKey()).resolve(typed, progress));
            }
        }
        if (text != null && !words.isEmpty()) {
            within = within.withSearched(
                    queue.searchWithin(within, text, progress).all());
        }
        return queue.searchWithin(within, words.isEmpty() ? text : JobSearch.ofWords(words), progress);
    }

    private void warnOfWhatIsMissing(QueueService queue, SearchResult found) {
        if (found.hits().isEmpty()) {
            warnOfUnseenQueue(queue);
            queue.description().unsearched().ifPresent(err()::println);
        }
        if (!found.missing().isEmpty()) {
            err().println("Not found: " + Spelling.listed(found.missing()) + ".");
        }
        if (!found.missingFiles().isEmpty()) {
            String why = queue.description().searchesFileNames()
                    ? "No file is named "
                    : "This queue has no column of file names in which to find ";
            err().println(why + Spelling.listed(found.missingFiles()) + ".");
        }
        for (Dimension dimension : Dimension.ofDocuments()) {
            String alike = found.names().stream()
                    .filter(value -> value.dimension() == dimension)
                    .map(Dimension.Value::name)
                    .collect(Collectors.joining(", "));
            if (found.hits().isEmpty() && !alike.isEmpty()) {
                err().println(dimension.title() + "s with a name like that: " + Format.printable(alike) + ".");
            }
        }
        if (found.more()) {
            err().println("More jobs may match than these "
                    + Format.count(found.hits().size()) + ". Give an id or a whole name to narrow the search.");
        }
    }

    /** A map and not a record, since the names are the export's columns, which depend on the queue. */
    private static Map<String, @Nullable Object> json(JobExport export, SearchResult.Hit hit) {
        Map<String, @Nullable Object> job = new LinkedHashMap<>(export.values(hit.job()));
        job.put("lease_expired", hit.job().leaseExpired());
        job.put("matched", hit.match().words());
        return job;
    }

    private static List<String> table(List<JobRow> jobs) {
        Map<String, Function<JobRow, @Nullable Object>> columns = new LinkedHashMap<>();
        columns.put("JOB", JobRow::key);
        columns.put("QUEUE", job -> job.key().equals(job.keyInQueue()) ? job.name(Dimension.QUEUE) : null);
        columns.put("DOCUMENT", JobRow::document);
        columns.put("FILE", JobRow::fileName);
        columns.put("PAGE", JobRow::page);
        for (Dimension dimension : Dimension.filters()) {
            columns.put(dimension.word().toUpperCase(Locale.ROOT), job -> job.name(dimension));
        }
        columns.put("STATE", JobRow::stateText);
        columns.put("ATTEMPT", JobRow::attempt);
        columns.put("AGE", JobRow::age);
        columns.put("ERROR", JobRow::errorLine);
        columns.put("PAYLOAD", JobRow::payload);
        // A column that is empty throughout is left out.
        columns.values()
                .removeIf(column -> jobs.stream()
                        .allMatch(job -> Objects.toString(column.apply(job), "").isEmpty()));
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.copyOf(columns.keySet()));
        for (JobRow job : jobs) {
            rows.add(TextColumns.row(
                    columns.values().stream().map(column -> column.apply(job)).toArray()));
        }
        return TextColumns.aligned(rows);
    }

    /** Reports a full scan, and each quarter of it, on standard error. */
    private final class ScanProgress implements Progress {
        private int quarters;

        @Override
        public void scanning(FullScan scan) {
            err().println(scan.reason() + (scan.cure() == null ? "" : " This would help: " + scan.cure()));
        }

        @Override
        public void at(double fraction) {
            if ((int) (fraction * 4) > quarters) {
                quarters = (int) (fraction * 4);
                err().println("Read " + Math.round(fraction * 100) + "%.");
            }
        }

        @Override
        public boolean cancelled() {
            return false;
        }
    }
}

package weir.cli;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.node.ObjectNode;
import weir.jobs.JobRow;
import weir.jobs.export.JobExport;
import weir.jobs.search.JobSearch;
import weir.jobs.search.SearchResult;
import weir.mapping.QueueConnection;
import weir.model.Format;
import weir.model.Spelling;
import weir.scan.FullScan;
import weir.scan.Progress;
import weir.store.AppFolders;
import weir.store.JsonFiles;

@Command(name = "find", description = "Finds jobs by id, document, tenant, file name or payload.")
final class FindCommand extends SourceCommand implements Runnable {
    private static final List<String> HEADINGS = List.of(
            "JOB", "QUEUE", "DOCUMENT", "FILE", "PAGE", "TENANT", "STATE", "ATTEMPT", "AGE", "ERROR", "PAYLOAD");

    @Parameters(
            index = "1..*",
            arity = "1..*",
            paramLabel = "TEXT",
            description = "Ids, a file name or part of one, a tenant, or a URL or log line that holds an id.")
    private List<String> words = new ArrayList<>();

    @Option(names = "--json", description = "Print an array with an object for each job.")
    private boolean json;

    FindCommand(AppFolders home) {
        super(home);
    }

    @Override
    public void run() {
        try (QueueConnection connection = attach()) {
            connection.queue().notes().forEach(err()::println);
            SearchResult found = JobSearch.find(connection, JobSearch.ofWords(words), true, new Told(err()), _ -> {});
            if (json) {
                JobExport export = new JobExport(connection.queue());
                out().println(JsonFiles.MAPPER.writeValueAsString(
                        found.hits().stream().map(hit -> json(export, hit)).toList()));
            } else if (found.hits().isEmpty()) {
                out().println("No job matches.");
            } else {
                table(found.hits().stream().map(SearchResult.Hit::job).toList()).forEach(out()::println);
            }
            if (found.hits().isEmpty()) {
                warnOfUnseenQueue(connection);
            }
            if (!found.missing().isEmpty()) {
                err().println("Not found: " + Spelling.listed(found.missing()) + ".");
            }
            if (!found.missingFiles().isEmpty()) {
                err().println((JobSearch.looksForFiles(connection.queue())
                                ? "No file is named "
                                : "This queue has no column of file names in which to find ")
                        + Spelling.listed(found.missingFiles()) + ".");
            }
            if (found.hits().isEmpty() && !found.tenants().isEmpty()) {
                err().println("Tenants with a name like that: " + Format.printable(String.join(", ", found.tenants()))
                        + ".");
            }
            if (found.more()) {
                err().println("More jobs may match than these "
                        + Format.count(found.hits().size())
                        + ". Give an id or a whole name to narrow the search.");
            }
        }
    }

    private static ObjectNode json(JobExport export, SearchResult.Hit hit) {
        ObjectNode job = JsonFiles.MAPPER.createObjectNode();
        export.values(hit.job()).forEach(job::putPOJO);
        return job.put("lease_expired", hit.job().leaseExpired())
                .put("matched", hit.match().words());
    }

    /** A column that is empty throughout loses its heading, and so takes no room. */
    private static List<String> table(List<JobRow> jobs) {
        List<List<String>> rows = new ArrayList<>();
        for (JobRow job : jobs) {
            rows.add(TextColumns.row(
                    job.key(),
                    job.key().equals(job.keyInQueue()) ? job.queue() : null,
                    job.document(),
                    job.fileName(),
                    job.page(),
                    job.tenant(),
                    job.stateText(),
                    job.attempt(),
                    job.age(),
                    job.errorLine(),
                    job.payload()));
        }
        rows.addFirst(IntStream.range(0, HEADINGS.size())
                .mapToObj(
                        column -> rows.stream().allMatch(row -> row.get(column).isEmpty()) ? "" : HEADINGS.get(column))
                .toList());
        return TextColumns.aligned(rows);
    }

    /** Tells of a scan, and of each quarter of it, on standard error. */
    private static final class Told implements Progress {
        private final PrintWriter err;
        private int quarters;

        Told(PrintWriter err) {
            this.err = err;
        }

        @Override
        public void scanning(FullScan scan) {
            err.println(scan.reason() + (scan.cure() == null ? "" : " This would help: " + scan.cure()));
        }

        @Override
        public void at(double fraction) {
            if ((int) (fraction * 4) > quarters) {
                quarters = (int) (fraction * 4);
                err.println("Read " + Math.round(fraction * 100) + "%.");
            }
        }

        @Override
        public boolean cancelled() {
            return false;
        }
    }
}

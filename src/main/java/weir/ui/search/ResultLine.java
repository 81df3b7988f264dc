package weir.ui.search;

import atlantafx.base.controls.Spacer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.geometry.Pos;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import weir.jobs.JobFilter;
import weir.jobs.JobRow;
import weir.jobs.search.SearchResult;
import weir.model.Dimension;
import weir.model.Format;
import weir.ui.kit.Navigation;
import weir.ui.kit.Nodes;
import weir.ui.kit.StateBadge;
import weir.ui.reading.JobTexts;

/** One of the search's results: a job, or a link to a list of jobs. */
sealed interface ResultLine {
    void open(Navigation navigation);

    Region draw();

    /** A key that stays the same while a running search adds results, so that the selection can be kept. */
    String identity();

    record Job(JobRow job) implements ResultLine {
        @Override
        public void open(Navigation navigation) {
            navigation.showJob(job.key());
        }

        @Override
        public String identity() {
            return job.key();
        }

        @Override
        public Region draw() {
            Stream<@Nullable String> others = Stream.of(
                    job.name(Dimension.QUEUE),
                    JobTexts.ago(job.enqueuedAt(), job.readAt()),
                    job.errorLine(),
                    job.payload());
            String detail = Stream.concat(job.filterValues().stream().map(Dimension.Value::name), others)
                    .filter(part -> part != null && !part.isEmpty())
                    .collect(Collectors.joining("  ·  "));
            StateBadge state = new StateBadge(job.state(), JobTexts.state(job));
            state.setMinWidth(Region.USE_PREF_SIZE);
            HBox top = new HBox(10, Nodes.label(JobTexts.name(job), "strong"), new Spacer(), state);
            VBox lines = new VBox(1, top, Nodes.label(detail, "muted", "small"));
            lines.setAlignment(Pos.CENTER_LEFT);
            lines.setAccessibleText(JobTexts.name(job) + ", " + JobTexts.state(job) + ", " + detail);
            return lines;
        }
    }

    record Listing(String identity, String title, JobFilter filter) implements ResultLine {
        @Override
        public void open(Navigation navigation) {
            navigation.showJobs(filter);
        }

        @Override
        public Region draw() {
            HBox line = Nodes.row(8, Nodes.icon(Feather.LIST), Nodes.label(title));
            line.setAccessibleText(title);
            return line;
        }
    }

    /** The pages of one document make one line, for the page that needs attention most. */
    static List<ResultLine> of(SearchResult found) {
        List<ResultLine> results = new ArrayList<>();
        for (Dimension.Value value : found.names()) {
            results.add(new Listing(
                    value.label(),
                    "All jobs " + value.dimension().phrase(value.name()),
                    JobFilter.ALL.with(value.dimension(), value.name())));
        }
        Set<String> documents = new HashSet<>();
        List<Job> jobs = found.hits().stream()
                .filter(hit -> hit.job().page() == null
                        || hit.job().document() == null
                        || hit.match().equals(SearchResult.Match.JOB_ID)
                        || documents.add(hit.job().document()))
                .map(hit -> new Job(hit.job()))
                .toList();
        boolean onlyByDimension = !found.names().isEmpty()
                && found.hits().stream().allMatch(hit -> hit.match().isDimension());
        if ((jobs.size() > 1 || (found.more() && !jobs.isEmpty())) && !onlyByDimension) {
            Integer count = found.all().count();
            results.add(new Listing(
                    "all found",
                    count == null ? "List all jobs that match" : "List the " + Format.counted(count, "job") + " found",
                    JobFilter.ALL.withSearched(found.all())));
        }
        results.addAll(jobs);
        return results;
    }
}

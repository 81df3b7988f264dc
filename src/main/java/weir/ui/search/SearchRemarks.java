package weir.ui.search;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import weir.jobs.search.SearchResult;
import weir.model.Dimension;
import weir.model.Spelling;
import weir.service.QueueDescription;

/** The hints and "not found" messages that are shown under the search's results. */
final class SearchRemarks {
    private SearchRemarks() {}

    static String whatToType(QueueDescription queue) {
        return "Paste or type " + (queue.capabilities().hasDocuments() ? "a job or document id" : "a job id")
                + (queue.capabilities().hasFileNames() ? ", a file name" : "")
                + Dimension.ofDocuments(queue.capabilities()).stream()
                        .map(dimension -> ", a " + dimension.word())
                        .collect(Collectors.joining())
                + (queue.capabilities().searchesPayloads() ? ", words from its payload" : "")
                + ", or a URL or log line that holds one. Several at once work too.";
    }

    /** Says what was looked for and where, since the field is too narrow to show a pasted id whole. */
    static String nothingFound(SearchResult found, QueueDescription queue, String connection) {
        return Stream.concat(
                                Stream.of(
                                        "Nothing in " + connection + " matches.",
                                        missing(found, queue),
                                        queue.unsearched().orElse("")),
                                queue.notes().stream())
                        .filter(sentence -> !sentence.isEmpty())
                        .collect(Collectors.joining(" "))
                + "\n\n" + whatToType(queue);
    }

    /** Empty if every id and file name in the text was found. */
    static String missing(SearchResult found, QueueDescription queue) {
        List<String> missing = Stream.concat(found.missing().stream(), found.missingFiles().stream())
                .toList();
        if (missing.isEmpty()) {
            return "";
        }
        boolean unsearchable = !found.missingFiles().isEmpty() && !queue.searchesFileNames();
        return "Not found: " + Spelling.listedBriefly(missing) + "."
                + (unsearchable ? " This queue has no column of file names." : "");
    }
}

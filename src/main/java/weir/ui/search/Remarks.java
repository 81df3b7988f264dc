package weir.ui.search;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import weir.browse.Found;
import weir.browse.Search;
import weir.mapping.Field;
import weir.mapping.MappedQueue;
import weir.queue.Spelling;

/** What the search says beside its results. */
final class Remarks {
    private Remarks() {}

    static String whatToType(MappedQueue queue) {
        return "Paste or type " + (queue.has(Field.DOCUMENT) ? "a job or document id" : "a job id")
                + (queue.has(Field.FILE_NAME) ? ", a file name" : "")
                + (queue.has(Field.TENANT) ? ", a tenant" : "")
                + (queue.has(Field.PAYLOAD) || queue.search() != null ? ", words from its payload" : "")
                + ", or a URL or log line that holds one. Several at once work too.";
    }

    /** Says what was looked for and where, since the field is too narrow to show a pasted id whole. */
    static String nothingFound(Found found, MappedQueue queue, String connection) {
        return Stream.concat(
                                Stream.of("Nothing in " + connection + " matches.", missing(found, queue)),
                                queue.notes().stream())
                        .filter(sentence -> !sentence.isEmpty())
                        .collect(Collectors.joining(" "))
                + "\n\n" + whatToType(queue);
    }

    /** Empty if every id and file name in the text was found. */
    static String missing(Found found, MappedQueue queue) {
        List<String> missing = Stream.concat(found.missing().stream(), found.missingFiles().stream())
                .toList();
        if (missing.isEmpty()) {
            return "";
        }
        boolean unsearchable = !found.missingFiles().isEmpty() && !Search.looksForFiles(queue);
        return "Not found: " + Spelling.listedBriefly(missing) + "."
                + (unsearchable ? " This queue has no column of file names." : "");
    }
}

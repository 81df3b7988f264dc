package weir.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import weir.db.saved.Profile;
import weir.mapping.detect.Proposal;
import weir.mapping.detect.RankedTable;
import weir.mapping.spec.Mapping;
import weir.mapping.spec.MappingFiles;
import weir.model.Answers;
import weir.model.Answers.Setting;
import weir.model.Field;
import weir.model.Spelling;
import weir.model.UsageException;
import weir.service.MappingDrafter;

@Command(
        name = "detect",
        description = "Ranks the tables that look like queues, proposes a mapping for one, and saves it.")
final class DetectCommand extends SourceCommand implements Runnable {

    @Option(names = "--column", paramLabel = "FIELD=COLUMN", description = "A field's column; FIELD= leaves it out.")
    private Map<String, String> columns = new LinkedHashMap<>();

    @Option(names = "--stuck-after", paramLabel = "15m", description = "When a running job with no lease is stuck.")
    private String stuckAfter = "";

    @Option(names = "--stuck-since", paramLabel = "COLUMN", description = "The time that this is counted from.")
    private String stuckSince = "";

    @Option(names = "--retry-to", paramLabel = "VALUE", description = "The waiting value that a retry writes.")
    private String retryTo = "";

    @Option(
            names = "--claim-order",
            paramLabel = "ORDER",
            description = "The workers' order: \"priority desc, ready_at\".")
    private String claimOrder = "";

    @Option(names = "--out", paramLabel = "FILE", description = "Save the mapping in this new file.")
    private @Nullable Path file;

    @Option(names = "--json", description = "Print one JSON object.")
    private boolean json;

    @Override
    public void run() {
        if (file != null && Files.exists(file)) {
            throw new UsageException(file + " exists already. Remove it, or name another file.");
        }
        Profile profile = profile();
        try (MappingDrafter drafter = new MappingDrafter(home(), profile, () -> profile)) {
            Answers answers = corrected(drafter.savedAnswers(), profile.answers());
            List<RankedTable> ranking = drafter.rankTables();
            Proposal proposal = null;
            try {
                proposal = drafter.propose(answers).orElseThrow(() -> noTable(profile, ranking));
            } finally {
                // The ranking is the help that someone needs when no table could be chosen.
                print(new DetectReport(ranking, proposal));
            }
            Mapping mapping = proposal.forFile();
            drafter.verify(mapping);
            if (file != null) {
                MappingFiles.save(mapping, file);
                err().println("Saved. Use it with --mapping " + file);
            }
        }
    }

    private void print(DetectReport report) {
        out().println(json ? Json.of(report.json()) : report.text());
    }

    /** Options correct the mapping file that the connection has, if it has one. */
    private Answers corrected(Answers saved, Answers typed) {
        Answers answers = saved;
        for (Map.Entry<String, String> column : columns.entrySet()) {
            answers = answers.with(Field.among(Proposal.FIELDS, column.getKey()), column.getValue());
        }
        // Choosing the state column drops what was said of the values of another.
        answers = answers.and(typed);
        Map<Setting, String> settings = Map.of(
                Setting.STUCK_AFTER,
                stuckAfter,
                Setting.STUCK_SINCE,
                stuckSince,
                Setting.RETRY_TO,
                retryTo,
                Setting.CLAIM_ORDER,
                claimOrder);
        for (Map.Entry<Setting, String> setting : settings.entrySet()) {
            answers = setting.getValue().isBlank() ? answers : answers.with(setting.getKey(), setting.getValue());
        }
        return answers;
    }

    private static UsageException noTable(Profile profile, List<RankedTable> ranking) {
        String table = Objects.requireNonNullElse(profile.table(), "");
        List<String> names = ranking.stream().map(found -> found.table().name()).toList();
        return new UsageException(
                table.isEmpty()
                        ? "No table looks like a queue. Check that this is the right database, or name one with --table."
                        : "There is no table \"" + table + "\"." + Spelling.suggest(table, names)
                                + " A view needs a mapping file of your own.");
    }
}

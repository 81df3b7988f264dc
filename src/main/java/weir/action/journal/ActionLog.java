package weir.action.journal;

import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import weir.model.UsageException;

/** The whole record of one action: its intent, each batch's rows before the commit, and each commit's fate after. */
public record ActionLog(Path file) {
    /** How a line of changed rows begins. A reader of the totals skips such lines without parsing them. */
    private static final String ROWS = "{\"changes\"";

    @JsonPropertyOrder({"changes", "version", "entry", "commit"})
    record Line(
            @Nullable List<JobChange> changes,
            int version,
            @Nullable JournalEntry entry,
            @Nullable BatchCommit commit) {}

    /** The last line about the action, and about each of its commits. */
    public record Contents(JournalEntry entry, Collection<BatchCommit> commits) {
        /** The entry with its totals added up from the commits. Once the action is over, whatever is left was not changed. */
        public JournalEntry tallied(boolean over) {
            int changed = 0;
            int inDoubt = 0;
            long pages = 0;
            for (BatchCommit commit : commits) {
                if (commit.fate() == BatchCommit.Fate.COMMITTED) {
                    changed += commit.jobs();
                    pages += commit.pages();
                } else if (commit.fate() != BatchCommit.Fate.ROLLED_BACK) {
                    inDoubt += commit.jobs();
                }
            }
            ActionOutcome last = entry.outcome();
            Map<String, Integer> skips = new HashMap<>(last.skips());
            int rest = entry.intent().previewed() - changed - inDoubt - last.skipped();
            if (over && rest > 0) {
                skips.merge(SkipReason.INTERRUPTED.word(), rest, Integer::sum);
            }
            ActionOutcome.Status status = last.status();
            if (over && status == ActionOutcome.Status.RUNNING) {
                status = rest == 0 && inDoubt == 0 ? ActionOutcome.Status.FINISHED : ActionOutcome.Status.INTERRUPTED;
            }
            return new JournalEntry(
                    entry.intent(), new ActionOutcome(status, changed, pages, inDoubt, skips, last.problem()));
        }

        public Optional<BatchCommit> lastCommitted() {
            return commits.stream()
                    .filter(commit -> commit.fate() == BatchCommit.Fate.COMMITTED)
                    .max(Comparator.comparingInt(BatchCommit::number));
        }

        public List<BatchCommit> pending() {
            return commits.stream()
                    .filter(commit -> commit.fate() == BatchCommit.Fate.PENDING)
                    .toList();
        }
    }

    public void write(JournalEntry entry) {
        append(new Line(null, JsonLines.VERSION, entry, null));
    }

    /** To be called before the commit is sent. */
    public void write(BatchCommit pending, List<JobChange> changes) {
        append(new Line(changes, JsonLines.VERSION, null, pending), new Line(null, JsonLines.VERSION, null, pending));
    }

    public void write(BatchCommit ended) {
        append(new Line(null, JsonLines.VERSION, null, ended));
    }

    /** Empty if not even the intent was recorded. */
    public Optional<Contents> read() {
        Map<String, JournalEntry> entry = new HashMap<>();
        Map<Integer, BatchCommit> commits = new TreeMap<>();
        JsonLines.read(file, Line.class, line -> !line.startsWith(ROWS), line -> {
            if (line.entry() != null) {
                entry.put(line.entry().id(), line.entry());
            }
            if (line.commit() != null) {
                commits.put(line.commit().number(), line.commit());
            }
        });
        return entry.values().stream().findAny().map(last -> new Contents(last, commits.values()));
    }

    /** The rows of those commits, a batch at a time. */
    public void changes(Collection<BatchCommit> commits, Consumer<List<JobChange>> batch) {
        Set<Integer> awaited =
                new HashSet<>(commits.stream().map(BatchCommit::number).toList());
        JsonLines.read(file, Line.class, line -> !awaited.isEmpty() && line.startsWith(ROWS), line -> {
            if (line.changes() != null
                    && line.commit() != null
                    && awaited.remove(line.commit().number())) {
                batch.accept(line.changes());
            }
        });
        if (!awaited.isEmpty()) {
            throw new UsageException(
                    "The journal at " + file + " is damaged: it lacks some rows that were changed. Restore that file.");
        }
    }

    /** The rows that are known to have changed, in as many batches as hold that many jobs. */
    public void changes(int jobs, Consumer<List<JobChange>> batch) {
        Contents contents = read().orElseThrow(() -> new UsageException(
                "The journal's file " + file + " has been removed. Restore it to see or undo that action's rows."));
        List<BatchCommit> first = new ArrayList<>();
        int held = 0;
        for (BatchCommit commit : contents.commits()) {
            if (commit.fate() == BatchCommit.Fate.COMMITTED && held < jobs) {
                first.add(commit);
                held += commit.jobs();
            }
        }
        changes(first, batch);
    }

    private void append(Line... lines) {
        JsonLines.append(file, List.of(lines));
    }
}

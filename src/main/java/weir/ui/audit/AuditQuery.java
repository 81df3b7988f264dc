package weir.ui.audit;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.action.AuditTrail;
import weir.action.AuditTrail.Listing;
import weir.action.journal.ActionOutcome;
import weir.action.journal.ActionRecord;
import weir.action.journal.JournalEntry;
import weir.jobs.export.Csv;
import weir.model.Format;
import weir.model.UsageException;

/** The actions that the Audit screen lists: those that mention the text, and began at or after one time and before another. */
record AuditQuery(
        String text, @Nullable Instant since, @Nullable Instant until) {
    private static final int MAX_ACTIONS = 100_000;

    boolean takesAll() {
        return text.isBlank() && since == null && until == null;
    }

    /** The newest of them. The trail is read newest first, so it is read further back until the period is covered. */
    Listing read(AuditTrail audit, int limit) {
        for (int depth = limit; ; depth = Math.min(4 * depth, MAX_ACTIONS)) {
            Listing read = audit.search(text, depth);
            List<JournalEntry> within = read.entries().stream()
                    .filter(entry -> !isTooOld(entry)
                            && (until == null || entry.intent().at().isBefore(until)))
                    .limit(limit)
                    .toList();
            if (within.size() == limit
                    || read.entries().size() < depth
                    || isTooOld(read.entries().getLast())) {
                return new Listing(within, read.shared(), read.problem());
            }
            if (depth >= MAX_ACTIONS) {
                throw tooMany();
            }
        }
    }

    private boolean isTooOld(JournalEntry entry) {
        return since != null && entry.intent().at().isBefore(since);
    }

    /** Writes all of them as CSV, or throws: an audit with some left out would pass for a whole one. */
    void export(AuditTrail audit, OutputStream file) throws IOException {
        Listing all = read(audit, MAX_ACTIONS);
        if (all.problem() != null) {
            throw new UsageException("The team's actions could not be read. " + all.problem());
        }
        if (all.entries().size() == MAX_ACTIONS) {
            throw tooMany();
        }
        Writer out = new BufferedWriter(new OutputStreamWriter(file, StandardCharsets.UTF_8));
        // Excel reads UTF-8 only after a byte order mark.
        out.write('\ufeff');
        Csv.row(
                out,
                List.of(
                        "action_id",
                        "at",
                        "who",
                        "role",
                        "action",
                        "target",
                        "queue",
                        "reason",
                        "undoes",
                        "status",
                        "previewed",
                        "changed",
                        "pages",
                        "in_doubt",
                        "skipped"));
        for (JournalEntry entry : all.entries()) {
            ActionRecord intent = entry.intent();
            ActionOutcome outcome = entry.outcome();
            Csv.row(
                    out,
                    Arrays.<@Nullable Object>asList(
                            intent.id(),
                            intent.at(),
                            intent.who(),
                            intent.role(),
                            intent.action(),
                            intent.target(),
                            intent.queue().describe(),
                            intent.reason(),
                            intent.undoes(),
                            outcome.status().word(),
                            intent.previewed(),
                            outcome.changed(),
                            outcome.pages(),
                            outcome.inDoubt(),
                            outcome.status() == ActionOutcome.Status.SHARED ? null : outcome.skipped()));
        }
        out.flush();
    }

    private static UsageException tooMany() {
        return new UsageException("Weir reads the newest " + Format.count(MAX_ACTIONS)
                + " actions at most. Narrow them with a text, or a later \"Since\".");
    }
}

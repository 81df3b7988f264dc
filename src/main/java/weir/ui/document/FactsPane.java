package weir.ui.document;

import java.time.ZoneId;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;
import weir.jobs.DocumentPage;
import weir.jobs.JobRow;
import weir.jobs.document.ColumnValue;
import weir.jobs.document.Document;
import weir.jobs.document.RowDetails;
import weir.model.Dimension;
import weir.model.Field;
import weir.model.Format;
import weir.model.JobState;
import weir.secrets.MaskedText;
import weir.ui.kit.Card;
import weir.ui.kit.QueueContext;
import weir.ui.reading.JobTexts;
import weir.ui.reading.ReadTask;
import weir.ui.reading.ReadTask.Urgency;

/**
 * The cards that show a job's columns, errors and payload. Columns that may be large are read separately, and far less
 * often.
 */
final class FactsPane {
    private final NameValueGrid job = new NameValueGrid();
    final Card jobCard = new Card("Job", job);
    final ValuesCard errors = new ValuesCard("Error", "job-errors");
    final ValuesCard payload = new ValuesCard("Payload", "job-payload");
    final ValuesCard columns = new ValuesCard("Other columns", "job-columns");
    private final QueueContext context;
    private final ReadTask reading;
    private List<@Nullable Object> readFor = List.of();

    FactsPane(QueueContext context) {
        this.context = context;
        this.reading = new ReadTask(context);
    }

    /** @param page the selected row of the pages table */
    void show(JobRow row, @Nullable DocumentPage page) {
        SequencedMap<String, String> facts = new LinkedHashMap<>();
        boolean showsRawState = row.rawState() != null
                && row.state() != JobState.OTHER
                && !row.rawState().equalsIgnoreCase(row.state().word());
        facts.put("State", Document.plainState(row) + (showsRawState ? " (" + row.rawState() + ")" : ""));
        facts.put("Queue", Objects.toString(row.name(Dimension.QUEUE), ""));
        facts.put("Kind", Objects.toString(row.name(Dimension.KIND), ""));
        facts.put("Attempt", Objects.equals(row.attempt(), 0) ? "" : JobTexts.attempt(row));
        facts.put("Time limit", JobTexts.lease(row));
        facts.put("Worker", Objects.toString(row.name(Dimension.WORKER), ""));
        ZoneId zone = context.zone().getValue();
        facts.put("Enqueued", JobTexts.time(row.enqueuedAt(), zone));
        facts.put("Ready", JobTexts.time(row.readyAt(), zone));
        facts.put("Started", JobTexts.time(row.startedAt(), zone));
        facts.put("Finished", JobTexts.time(row.finishedAt(), zone));
        facts.put("Job", row.key());
        facts.put("Document", Objects.toString(row.document(), ""));
        facts.values().removeIf(String::isEmpty);
        job.show(facts);

        List<@Nullable Object> subject = Arrays.asList(row.key(), row.rawState(), row.attempt(), row.error(), page);
        boolean changed = !subject.equals(readFor);
        if (changed) {
            hideSecrets();
        }
        readFor = subject;
        reading.start(
                changed ? Urgency.AWAITED : Urgency.ROUTINE,
                run -> context.service().rowDetails(row, page == null ? null : page.number(), run),
                details -> show(details, row, page),
                failure -> {
                    errors.show(new LinkedHashMap<>(
                            row.error() == null ? Map.of() : Map.of("Start", MaskedText.plain(row.error()))));
                    columns.show(new LinkedHashMap<>(Map.of("Not read", MaskedText.plain(failure.sentence()))));
                });
    }

    void stop() {
        reading.cancel();
        hideSecrets();
    }

    private void hideSecrets() {
        List.of(errors, payload, columns).forEach(ValuesCard::hide);
    }

    private void show(RowDetails details, JobRow row, @Nullable DocumentPage page) {
        SequencedMap<String, MaskedText> errorTexts = new LinkedHashMap<>();
        SequencedMap<String, MaskedText> others = new LinkedHashMap<>();
        sortIntoCards(details.job(), "", row.stopped() ? "Job" : "Last recorded", errorTexts, others);
        sortIntoCards(details.document(), "document.", "Document", errorTexts, others);
        sortIntoCards(details.page(), "page.", page == null ? "" : "Page " + page.number(), errorTexts, others);
        errors.show(errorTexts);
        columns.show(others);
        SequencedMap<String, MaskedText> payloads = new LinkedHashMap<>();
        for (ColumnValue detail : details.job()) {
            if (detail.field() == Field.PAYLOAD && detail.value() != null) {
                payloads.put(detail.name() + truncationNote(detail), detail.value());
            }
        }
        payload.show(payloads);
    }

    private static String truncationNote(ColumnValue detail) {
        return detail.cut() ? " (first " + Format.count(RowDetails.CHARACTERS) + " characters)" : "";
    }

    /** Errors go to one card, and the columns that the mapping does not know to another. */
    private static void sortIntoCards(
            List<ColumnValue> details,
            String prefix,
            String owner,
            SequencedMap<String, MaskedText> errorTexts,
            SequencedMap<String, MaskedText> others) {
        for (ColumnValue detail : details) {
            String cut = truncationNote(detail);
            if (detail.field() == null || detail.field() == Field.PRIORITY) {
                others.put(
                        prefix + detail.name() + cut,
                        Objects.requireNonNullElse(detail.value(), MaskedText.plain("NULL")));
            } else if (detail.field() == Field.ERROR
                    && detail.value() != null
                    && !detail.value().toString().isBlank()
                    && !errorTexts.containsValue(detail.value())) {
                errorTexts.put(owner + cut, detail.value());
            }
        }
    }
}

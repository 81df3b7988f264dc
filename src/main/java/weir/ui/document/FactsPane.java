package weir.ui.document;

import java.time.ZoneId;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;
import weir.browse.Detail;
import weir.browse.Details;
import weir.browse.JobRow;
import weir.browse.MaskedText;
import weir.browse.Page;
import weir.mapping.Field;
import weir.queue.Format;
import weir.queue.JobState;
import weir.ui.kit.Card;
import weir.ui.kit.Context;
import weir.ui.reading.ReadTask;
import weir.ui.reading.Texts;

/** What a job's row says. Columns that may be large are read apart, and far less often than the rest. */
final class FactsPane {
    private final Facts job = new Facts();
    final Card jobCard = new Card("Job", job);
    final ValuesCard errors = new ValuesCard("Error", "job-errors");
    final ValuesCard payload = new ValuesCard("Payload", "job-payload");
    final ValuesCard columns = new ValuesCard("Other columns", "job-columns");
    private final Context context;
    private final ReadTask reading;
    private List<@Nullable Object> readFor = List.of();

    FactsPane(Context context) {
        this.context = context;
        this.reading = new ReadTask(context.background());
        job.setId("job-facts");
    }

    /** @param page the selected row of the pages table */
    void show(JobRow row, @Nullable Page page) {
        SequencedMap<String, String> facts = new LinkedHashMap<>();
        boolean ownWord = row.rawState() != null
                && row.state() != JobState.OTHER
                && !row.rawState().equalsIgnoreCase(row.state().word());
        facts.put("State", row.stateText() + (ownWord ? " (" + row.rawState() + ")" : ""));
        facts.put("Queue", Objects.toString(row.queue(), ""));
        facts.put("Kind", Objects.toString(row.kind(), ""));
        facts.put("Attempt", Texts.attempt(row));
        facts.put(row.stuckBy().deadline(), Texts.lease(row));
        facts.put("Worker", Objects.toString(row.worker(), ""));
        ZoneId zone = context.zone().getValue();
        facts.put("Enqueued", Texts.time(row.enqueuedAt(), zone));
        facts.put("Ready", Texts.time(row.readyAt(), zone));
        facts.put("Started", Texts.time(row.startedAt(), zone));
        facts.put("Finished", Texts.time(row.finishedAt(), zone));
        facts.put("Job", row.key());
        facts.put("Document", Objects.toString(row.document(), ""));
        facts.values().removeIf(String::isEmpty);
        job.show(facts);

        List<@Nullable Object> subject = Arrays.asList(row.key(), row.rawState(), row.attempt(), row.error(), page);
        if (!subject.equals(readFor) || reading.isDue()) {
            if (!subject.equals(readFor)) {
                hideSecrets();
            }
            readFor = subject;
            reading.start(
                    run -> Details.read(context.attachment(), row, page == null ? null : page.number(), run),
                    details -> show(details, row, page),
                    failure -> {
                        errors.show(new LinkedHashMap<>(
                                row.error() == null ? Map.of() : Map.of("Start", MaskedText.plain(row.error()))));
                        columns.show(new LinkedHashMap<>(Map.of("Not read", MaskedText.plain(failure.sentence()))));
                    });
        }
    }

    void stop() {
        reading.cancel();
        hideSecrets();
    }

    private void hideSecrets() {
        List.of(errors, payload, columns).forEach(ValuesCard::hide);
    }

    private void show(Details details, JobRow row, @Nullable Page page) {
        SequencedMap<String, MaskedText> errorTexts = new LinkedHashMap<>();
        SequencedMap<String, MaskedText> others = new LinkedHashMap<>();
        divide(details.job(), "", row.stopped() ? "Job" : "Last recorded", errorTexts, others);
        divide(details.document(), "document.", "Document", errorTexts, others);
        divide(details.page(), "page.", page == null ? "" : "Page " + page.number(), errorTexts, others);
        errors.show(errorTexts);
        columns.show(others);
        SequencedMap<String, MaskedText> carried = new LinkedHashMap<>();
        for (Detail detail : details.job()) {
            if (detail.field() == Field.PAYLOAD && detail.value() != null) {
                carried.put(detail.name() + cut(detail), detail.value());
            }
        }
        payload.show(carried);
    }

    private static String cut(Detail detail) {
        return detail.cut() ? " (first " + Format.count(Details.CHARACTERS) + " characters)" : "";
    }

    /** Errors go to one card, and the columns that the mapping does not know to another. */
    private static void divide(
            List<Detail> details,
            String prefix,
            String owner,
            SequencedMap<String, MaskedText> errorTexts,
            SequencedMap<String, MaskedText> others) {
        for (Detail detail : details) {
            String cut = cut(detail);
            if (detail.field() == null) {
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

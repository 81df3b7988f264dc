package weir.jobs;

import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import weir.model.Field;
import weir.model.Format;
import weir.model.JobState;
import weir.model.Spelling;
import weir.secrets.Secrets;

/** A {@link JobFilter} in words, for previews and the audit. */
final class FilterWording {
    private static final DateTimeFormatter MOMENT = new DateTimeFormatterBuilder()
            .appendPattern("uuuu-MM-dd HH:mm:ss")
            .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
            .appendLiteral(' ')
            .appendOffset("+HH:MM:ss", "UTC")
            .toFormatter(Locale.ROOT);

    private FilterWording() {}

    static String of(JobFilter filter, ZoneId zone) {
        List<String> parts = new ArrayList<>(List.of(filter.takesAll() ? "all jobs" : subject(filter)));
        if (filter.attempts() != null) {
            parts.add("on attempt " + filter.attempts().text());
        }
        String timed = filter.byFinish() ? "finished" : "enqueued";
        if (filter.since() != null) {
            parts.add(timed + " since " + MOMENT.format(filter.since().atZone(zone)));
        }
        if (filter.until() != null) {
            parts.add(timed + " before " + MOMENT.format(filter.until().atZone(zone)));
        }
        for (Field field : JobFilter.TEXT_FIELDS) {
            String text = filter.texts().get(field);
            if (text != null) {
                parts.add("with " + Spelling.quoted(Secrets.known().mask(text)) + " in the "
                        + field.word().replace('_', ' '));
            }
        }
        if (!filter.failureGroups().isEmpty()) {
            parts.add(filter.failureGroups().stream()
                    .sorted()
                    .map(group -> group.isEmpty()
                            ? "no error recorded"
                            : "an error like " + Spelling.quoted(ErrorGroups.title(group)))
                    .collect(Collectors.joining(" or ", "with ", "")));
        }
        if (!filter.alternatives().isEmpty()) {
            parts.add(filter.alternatives().stream()
                    .map(alternative -> "(" + of(alternative, zone) + ")")
                    .collect(Collectors.joining(" or ", "among ", "")));
        }
        if (!filter.keys().isEmpty()) {
            parts.add("among the " + Format.count(filter.keys().size()) + " listed");
        }
        if (filter.searched() != null) {
            parts.add(filter.searched().describe());
        }
        return String.join(", ", parts);
    }

    private static String subject(JobFilter filter) {
        String states = filter.states().stream().sorted().map(JobState::word).collect(Collectors.joining(" or "));
        return (states.isEmpty() ? "jobs" : states + " jobs")
                + filter.names().entrySet().stream()
                        .sorted(Map.Entry.comparingByKey())
                        .map(name -> " " + name.getKey().phrase(Spelling.quotedIfOdd(name.getValue())))
                        .collect(Collectors.joining(" and"))
                + (filter.backlog() ? " in the backlog" : "")
                + (filter.expiredLease() ? " with an expired lease" : "");
    }
}

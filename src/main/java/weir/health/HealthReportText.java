package weir.health;

import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import weir.model.Format;

/** A report as plain text, for a terminal or a ticket. */
public final class HealthReportText {
    private static final String INDENT = "    ";
    /** Up to 96 characters that end with a word, or else one word of any length. */
    private static final Pattern LINE = Pattern.compile("\\S.{0,95}(?= |$)|\\S+");

    private HealthReportText() {}

    public static String of(HealthReport report) {
        List<String> lines = new ArrayList<>();
        lines.add((report.queue() == null ? "" : report.queue() + " on ") + report.server());
        lines.add("Checked at " + report.at().truncatedTo(ChronoUnit.SECONDS) + ". " + report.summary());
        for (HealthFinding finding : report.findings()) {
            lines.add("");
            lines.add(finding.severity().name() + "  " + finding.title());
            addWrapped(lines, finding.effect());
            addTable(lines, finding.evidence(), HealthEvidence::label, HealthEvidence::text);
            addWrapped(lines, finding.mend().advice());
            finding.mend().statements().forEach(statement -> lines.add(INDENT + INDENT + statement));
        }
        addSection(lines, "Cannot see", report.unseen());
        addSection(lines, "Passed", report.passed());

        return lines.stream().map(Format::printable).collect(Collectors.joining(System.lineSeparator()));
    }

    private static void addSection(List<String> lines, String title, Map<HealthCheck, String> checks) {
        if (!checks.isEmpty()) {
            lines.add("");
            lines.add(title.toUpperCase(Locale.ROOT));
            addTable(lines, checks.entrySet(), check -> check.getKey().title(), Map.Entry::getValue);
        }
    }

    private static void addWrapped(List<String> lines, String text) {
        LINE.matcher(text).results().forEach(line -> lines.add(INDENT + line.group()));
    }

    private static <T> void addTable(
            List<String> lines, Collection<T> rows, Function<T, String> label, Function<T, String> text) {
        int width = rows.stream().map(label).mapToInt(String::length).max().orElse(0) + 3;
        rows.forEach(row -> lines.add(INDENT + StringUtils.rightPad(label.apply(row) + ":", width) + text.apply(row)));
    }
}

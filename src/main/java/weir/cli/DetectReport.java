package weir.cli;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import weir.mapping.detect.Doubt;
import weir.mapping.detect.Guess;
import weir.mapping.detect.Proposal;
import weir.mapping.detect.RankedTable;
import weir.mapping.detect.StateMeaning;
import weir.store.JsonFiles;

/** What {@code weir detect} prints. */
record DetectReport(List<RankedTable> ranking, @Nullable Proposal proposal) {
    private static final int TABLES = 10;

    String text() {
        StringBuilder text = new StringBuilder();
        section(
                text,
                ranking.size() > TABLES ? "Tables (the first " + TABLES + " of " + ranking.size() + ")" : "Tables",
                ranking.stream()
                        .limit(TABLES)
                        .map(found -> TextColumns.row(
                                found.table().fullName(), found.standing().word(), found.why()))
                        .toList());
        if (proposal == null) {
            return text.toString().strip();
        }
        String table = proposal.table().fullName();
        parts(proposal).forEach((part, findings) -> {
            List<List<String>> rows = new ArrayList<>();
            findings.forEach((name, finding) -> rows.add(TextColumns.row(
                    name,
                    finding.value().isEmpty() ? "-" : finding.value(),
                    finding.certainty().word(),
                    finding.why())));
            section(text, Character.toUpperCase(part.charAt(0)) + part.substring(1) + " of " + table, rows);
        });
        section(
                text,
                "Actions stay off",
                proposal.doubts().stream()
                        .filter(doubt -> !doubt.stopsReading())
                        .map(doubt -> TextColumns.row(doubt.withCure()))
                        .toList());
        return text.toString().strip();
    }

    ObjectNode json() {
        ObjectNode root = JsonFiles.MAPPER.createObjectNode();
        ArrayNode tables = root.putArray("tables");
        ranking.stream()
                .limit(TABLES)
                .forEach(found -> tables.addObject()
                        .put("table", found.table().fullName())
                        .put("standing", found.standing().word())
                        .put("score", found.score())
                        .put("why", found.why()));
        root.put("table", proposal == null ? null : proposal.table().fullName());
        if (proposal == null) {
            return root.putNull("mapping");
        }
        parts(proposal).forEach((part, findings) -> {
            ObjectNode node = root.putObject(part);
            findings.forEach((name, finding) -> node.putObject(name)
                    .put("value", finding.value().isEmpty() ? null : finding.value())
                    .put("certainty", finding.certainty().word())
                    .put("why", finding.why()));
        });
        ArrayNode doubts = root.putArray("doubts");
        for (Doubt doubt : proposal.doubts()) {
            doubts.addObject()
                    .put("stops", doubt.stopsReading() ? "reading" : "actions")
                    .put("sentence", doubt.withCure());
        }
        return root.set("mapping", JsonFiles.MAPPER.valueToTree(proposal.mapping()));
    }

    private static Map<String, Map<String, Guess<String>>> parts(Proposal proposal) {
        Map<String, Guess<String>> columns = new LinkedHashMap<>();
        proposal.columns().forEach((field, finding) -> columns.put(field.word(), finding));
        Map<String, Guess<String>> states = new LinkedHashMap<>();
        for (StateMeaning meaning : proposal.meanings()) {
            states.put(
                    meaning.value(),
                    new Guess<>(
                            meaning.state().word(),
                            meaning.finding().certainty(),
                            meaning.finding().why()));
        }
        Map<String, Guess<String>> settings = new LinkedHashMap<>();
        proposal.settings().forEach((setting, finding) -> settings.put(setting.word(), finding));
        Map<String, Map<String, Guess<String>>> parts = new LinkedHashMap<>();
        parts.put("columns", columns);
        parts.put("states", states);
        parts.put("companions", proposal.companions());
        parts.put("settings", settings);
        return parts;
    }

    private static void section(StringBuilder text, String title, List<List<String>> rows) {
        if (rows.isEmpty()) {
            return;
        }
        text.append('\n').append(title).append('\n');
        TextColumns.aligned(rows).forEach(line -> text.append("  ").append(line).append('\n'));
    }
}

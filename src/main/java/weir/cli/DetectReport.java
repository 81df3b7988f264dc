package weir.cli;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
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
        section(text, "Columns of " + table, rows(columns(proposal)));
        section(text, "States of " + table, rows(states(proposal)));
        section(text, "Companions of " + table, rows(proposal.companions()));
        section(text, "Settings of " + table, rows(settings(proposal)));
        section(
                text,
                "Questions about actions",
                proposal.doubts().stream()
                        .filter(doubt -> !doubt.stopsReading())
                        .map(doubt -> TextColumns.row(doubt.consequence() + doubt.withCure()))
                        .toList());
        return text.toString().strip();
    }

    record TableJson(String table, String standing, double score, String why) {}

    record GuessJson(@Nullable String value, String certainty, String why) {}

    record DoubtJson(String stops, String sentence) {}

    /** With no proposal, the guesses and the doubts are left out. */
    record DetectJson(
            List<TableJson> tables,
            @Nullable String table,
            @JsonUnwrapped @Nullable ProposalJson proposal,
            @Nullable JsonNode mapping) {}

    record ProposalJson(
            Map<String, GuessJson> columns,
            Map<String, GuessJson> states,
            Map<String, GuessJson> companions,
            Map<String, GuessJson> settings,
            List<DoubtJson> doubts) {}

    DetectJson json() {
        List<TableJson> tables = ranking.stream()
                .limit(TABLES)
                .map(found ->
                        new TableJson(found.table().fullName(), found.standing().word(), found.score(), found.why()))
                .toList();
        if (proposal == null) {
            return new DetectJson(tables, null, null, null);
        }
        List<DoubtJson> doubts = proposal.doubts().stream()
                .map(doubt -> new DoubtJson(doubt.stopsReading() ? "reading" : "actions", doubt.withCure()))
                .toList();
        ProposalJson guesses = new ProposalJson(
                json(columns(proposal)),
                json(states(proposal)),
                json(proposal.companions()),
                json(settings(proposal)),
                doubts);
        // The mapping is written as its file would be, which leaves nulls out.
        return new DetectJson(
                tables, proposal.table().fullName(), guesses, JsonFiles.MAPPER.valueToTree(proposal.mapping()));
    }

    private static Map<String, GuessJson> json(Map<String, Guess<String>> guesses) {
        Map<String, GuessJson> json = new LinkedHashMap<>();
        guesses.forEach((name, guess) -> json.put(
                name,
                new GuessJson(
                        guess.value().isEmpty() ? null : guess.value(),
                        guess.certainty().word(),
                        guess.why())));
        return json;
    }

    private static Map<String, Guess<String>> columns(Proposal proposal) {
        Map<String, Guess<String>> columns = new LinkedHashMap<>();
        proposal.columns().forEach((field, guess) -> columns.put(field.word(), guess));
        return columns;
    }

    private static Map<String, Guess<String>> states(Proposal proposal) {
        Map<String, Guess<String>> states = new LinkedHashMap<>();
        for (StateMeaning meaning : proposal.meanings()) {
            Guess<?> guess = meaning.finding();
            states.put(meaning.value(), new Guess<>(meaning.state().word(), guess.certainty(), guess.why()));
        }
        return states;
    }

    private static Map<String, Guess<String>> settings(Proposal proposal) {
        Map<String, Guess<String>> settings = new LinkedHashMap<>();
        proposal.settings().forEach((setting, guess) -> settings.put(setting.word(), guess));
        return settings;
    }

    private static List<List<String>> rows(Map<String, Guess<String>> guesses) {
        List<List<String>> rows = new ArrayList<>();
        guesses.forEach((name, guess) -> rows.add(TextColumns.row(
                name,
                guess.value().isEmpty() ? "-" : guess.value(),
                guess.certainty().word(),
                guess.why())));
        return rows;
    }

    private static void section(StringBuilder text, String title, List<List<String>> rows) {
        if (rows.isEmpty()) {
            return;
        }
        text.append('\n').append(title).append('\n');
        TextColumns.aligned(rows).forEach(line -> text.append("  ").append(line).append('\n'));
    }
}

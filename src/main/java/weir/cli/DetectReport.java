package weir.cli;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import weir.mapping.detect.Guess;
import weir.mapping.detect.Proposal;
import weir.mapping.detect.RankedTable;
import weir.mapping.detect.StateMeaning;
import weir.model.Answers.Setting;
import weir.model.Field;
import weir.store.JsonFiles;

/** What {@code weir detect} prints. */
record DetectReport(List<RankedTable> ranking, @Nullable Proposal proposal) {
    private static final int TABLES = 10;

    record TableJson(String table, String standing, double score, String why) {}

    record GuessJson(@Nullable String value, String certainty, String why) {
        static GuessJson of(String value, Guess<?> guess) {
            return new GuessJson(
                    value.isEmpty() ? null : value, guess.certainty().word(), guess.why());
        }
    }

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
        if (proposal == null) {
            return new DetectJson(tables(), null, null, null);
        }
        // The mapping is written as its file would be, which leaves nulls out.
        JsonNode mapping = JsonFiles.MAPPER.valueToTree(proposal.mapping());
        return new DetectJson(tables(), proposal.table().fullName(), guesses(proposal), mapping);
    }

    String text() {
        String title =
                ranking.size() > TABLES ? "Tables (the first " + TABLES + " of " + ranking.size() + ")" : "Tables";
        String tables =
                section(title, tables().stream().map(one -> TextColumns.row(one.table(), one.standing(), one.why())));
        if (proposal == null) {
            return tables.strip();
        }
        String table = proposal.table().fullName();
        ProposalJson guesses = guesses(proposal);
        Stream<List<String>> questions = proposal.doubts().stream()
                .filter(doubt -> !doubt.stopsSaving())
                .map(doubt -> TextColumns.row(doubt.consequence() + doubt.withCure()));
        return (tables
                        + section("Columns of " + table, rows(guesses.columns()))
                        + section("States of " + table, rows(guesses.states()))
                        + section("Companions of " + table, rows(guesses.companions()))
                        + section("Settings of " + table, rows(guesses.settings()))
                        + section("Questions about actions", questions))
                .strip();
    }

    private List<TableJson> tables() {
        return ranking.stream()
                .limit(TABLES)
                .map(one -> new TableJson(one.table().fullName(), one.standing().word(), one.score(), one.why()))
                .toList();
    }

    private static ProposalJson guesses(Proposal proposal) {
        Map<String, GuessJson> states = new LinkedHashMap<>();
        for (StateMeaning meaning : proposal.meanings()) {
            states.put(meaning.value(), GuessJson.of(meaning.state().word(), meaning.finding()));
        }
        List<DoubtJson> doubts = proposal.doubts().stream()
                .map(doubt -> new DoubtJson(doubt.stopsSaving() ? "reading" : "actions", doubt.withCure()))
                .toList();
        return new ProposalJson(
                byName(proposal.columns(), Field::word),
                states,
                byName(proposal.companions(), part -> part),
                byName(proposal.settings(), Setting::word),
                doubts);
    }

    private static <K> Map<String, GuessJson> byName(Map<K, Guess<String>> guesses, Function<K, String> name) {
        Map<String, GuessJson> named = new LinkedHashMap<>();
        guesses.forEach((key, guess) -> named.put(name.apply(key), GuessJson.of(guess.value(), guess)));
        return named;
    }

    private static Stream<List<String>> rows(Map<String, GuessJson> guesses) {
        return guesses.entrySet().stream().map(named -> {
            GuessJson guess = named.getValue();
            return TextColumns.row(
                    named.getKey(), Objects.toString(guess.value(), "-"), guess.certainty(), guess.why());
        });
    }

    private static String section(String title, Stream<List<String>> rows) {
        List<String> lines = TextColumns.aligned(rows.toList());
        return lines.isEmpty() ? "" : "\n" + title + "\n  " + String.join("\n  ", lines) + "\n";
    }
}

package weir.alert;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.history.Resolution;
import weir.sql.Sql;
import weir.store.Tables;

/** A queue's alerts and the responses to them within one transaction, in its own file or in a team's store. */
record AlertTables(Tables tables) {
    /** An alert that no Weir has confirmed for this long is no longer watched. */
    private static final Duration ABANDONED_AFTER = Duration.ofMinutes(2);

    private static final int MAX_KEPT = 2000;

    /** What a merge does with a row that is about the same trouble as one that is there. */
    enum Merge {
        /** Leaves it out. */
        ADD,
        /** Takes its news. */
        UPDATE,
        /** Takes its news, start and sentence, by which a team knows it. */
        ADOPT
    }

    /** The active ones, and then the rest newest first. */
    List<AlertRow> rows() {
        return tables.query(sql("list"))
                .map((row, _) -> new AlertRow(
                        row.getLong("id"),
                        row.getString("signal"),
                        row.getString("place"),
                        row.getLong("raised"),
                        row.getLong("seen"),
                        row.getString("sentence"),
                        row.getObject("ended") == null ? null : Long.valueOf(row.getLong("ended")),
                        row.getInt("cleared") != 0,
                        row.getInt("told")))
                .list();
    }

    /** Adds another log's rows, so that no trouble is listed twice. Doing it again changes nothing. */
    void merge(List<AlertRow> others, Merge how) {
        Map<String, List<AlertRow>> byTopic = rows().stream()
                .collect(Collectors.groupingBy(AlertRow::topic, Collectors.toCollection(ArrayList::new)));
        // Oldest first, so that an alert ends before the next of its topic begins.
        for (AlertRow other : others.stream()
                .sorted(Comparator.comparingLong(AlertRow::raised))
                .toList()) {
            List<AlertRow> alike = byTopic.computeIfAbsent(other.topic(), _ -> new ArrayList<>());
            AlertRow same = alike.stream()
                    .filter(other::overlaps)
                    .min(Comparator.comparingLong(row -> Math.abs(row.raised() - other.raised())))
                    .orElse(null);
            if (same == null) {
                run("raise", other.values());
            } else if (how != Merge.ADD) {
                replace(same, how == Merge.ADOPT ? other.numbered(same.id()).with(same) : same.with(other), alike);
            }
        }
    }

    private void replace(AlertRow old, AlertRow merged, List<AlertRow> alike) {
        if (!merged.equals(old)) {
            // One long alert may cover two short ones.
            List<AlertRow> covered = alike.stream()
                    .filter(row -> row.equals(old) || row.overlaps(merged))
                    .toList();
            covered.stream().filter(row -> !row.equals(old)).forEach(row -> run("forget", Map.of("id", row.id())));
            run("replace", merged.values());
            alike.removeAll(covered);
            alike.add(merged);
        }
    }

    void abandon(Instant now) {
        run("abandon", Map.of("now", now.getEpochSecond(), "patience", ABANDONED_AFTER.toSeconds()));
    }

    void expire(Instant now) {
        run("expire", Map.of("before", now.minus(Resolution.HOUR.kept()).getEpochSecond(), "most", MAX_KEPT));
    }

    Responses responses() {
        return new Responses(tables.query(sql("responses"))
                .bind("most", MAX_KEPT)
                .map((row, _) -> new Response(
                        row.getString("kind").equals("silence"),
                        row.getString("signal"),
                        row.getString("place"),
                        Instant.ofEpochSecond(row.getLong("since")),
                        Instant.ofEpochSecond(row.getLong("until")),
                        row.getString("who"),
                        row.getString("role"),
                        row.getString("note")))
                .list());
    }

    void add(Response response) {
        Map<String, @Nullable Object> values = new HashMap<>(Map.of(
                "kind", response.silences() ? "silence" : "acknowledgement",
                "since", response.since().getEpochSecond(),
                "until", response.until().getEpochSecond(),
                "who", response.who(),
                "note", response.note()));
        values.put("signal", response.signal());
        values.put("place", response.place());
        run("respond", values);
    }

    /** Returns how many rows it changed. */
    int run(String statement, Map<String, ?> values) {
        return tables.update(sql(statement), values);
    }

    static Sql sql(String name) {
        return Sql.load(AlertTables.class, name);
    }
}

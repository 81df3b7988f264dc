package weir.mapping.detect;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.node.ObjectNode;
import weir.db.Database;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.resolve.MappedTable;
import weir.mapping.spec.Mapping;
import weir.mapping.spec.TableMapping;
import weir.model.Answers;
import weir.model.Doubt;
import weir.model.Field;
import weir.model.JobState;
import weir.model.UsageException;
import weir.store.JsonFiles;

/** Keeps checking an open queue's mapping against its rows, and holds the doubts that this has raised. */
public final class DoubtWatch {
    /** As in {@code failed+returns}, for a table whose states have no values of their own. */
    static final String RETURNS = "returns";

    /** One check may meet a retry by hand. Workers keep at it. */
    private static final int CHECKS_WITH_RETURNS = 2;

    private static final int MOST_CREDIT = 5;

    private final Database database;
    private final Answers answers;
    /** By what each is about. A doubt stays when the rows that raised it have moved on. */
    private final Map<String, Doubt> raised = new LinkedHashMap<>();

    private final Set<String> met = new HashSet<>();
    /** For each finished value, up by one at a check that finds jobs gone from it, and down at one that does not. */
    private final Map<String, Integer> returns = new HashMap<>();

    private final Map<String, Doubt> ofReturns = new LinkedHashMap<>();
    /** The state's value by key, of the last sample's finished jobs. */
    private Map<String, String> finished = Map.of();

    private final ZoneCheck zone = new ZoneCheck();

    private volatile List<Doubt> doubts;

    public DoubtWatch(Database database, Answers answers, List<Doubt> known) {
        this.database = database;
        this.answers = answers;
        this.doubts = known;
        restart(known);
    }

    /** A mapping file with the zone that was given beside it. */
    public static Mapping inZone(Mapping mapping, Answers answers) {
        ObjectNode json = JsonFiles.MAPPER.valueToTree(mapping);
        return answers.get(Answers.Setting.ZONE)
                .map(zone ->
                        TableMapping.of(mapping.name(), Map.of(), null, zone).timeZone())
                .map(zone -> json.withObject("/jobs").put("time_zone", zone))
                .map(_ -> MappingEdit.parse(json))
                .orElse(mapping);
    }

    /** A mapping file with the states that were given beside it. If that changes it, it must be trusted anew. */
    public static Mapping answered(Database database, MappedQueue queue, Answers answers) {
        MappingEdit edit = new MappingEdit(queue);
        sample(database, queue)
                .orElseThrow(() -> new UsageException(
                        "--state VALUE=STATE does not apply to " + queue.name() + ". Change the mapping file instead."))
                .answer(answers.meanings(), edit);
        return MappingEdit.parse(edit.json());
    }

    /** Empty for a view and a table of messages, whose rows cannot be sampled by their place. */
    private static Optional<RowCheck> sample(Database database, MappedQueue queue) {
        return queue.jobs().isView() || queue.mapping().jobs().consumers() != null
                ? Optional.empty()
                : Optional.of(new RowCheck(
                        new TableEvidence(database, Map.of(), queue.jobs().relation()), queue, List.of(), false));
    }

    /** Starts again from a new proposal's doubts. */
    private void restart(List<Doubt> known) {
        raised.clear();
        known.forEach(doubt -> raised.put(subject(doubt), doubt));
        met.addAll(raised.keySet());
    }

    /** It never blocks. */
    public List<Doubt> doubts() {
        return doubts;
    }

    private void publish() {
        Map<String, Doubt> all = new LinkedHashMap<>(raised);
        ofReturns.values().forEach(doubt -> all.put(subject(doubt), doubt));
        doubts = List.copyOf(all.values());
    }

    /** Reads a sample. If a detected table shows something new in it, returns the mapping that detection now finds. */
    public synchronized Optional<Mapping> check(MappedQueue queue, boolean detected) {
        Optional<Proposal> again = findsNew(queue) && detected
                ? MappingDetector.detect(database, queue.jobs().relation().sql(), answers)
                        .filter(found -> found.mapping() != null)
                : Optional.empty();
        again.ifPresent(found -> restart(found.countDoubts()));
        publish();
        return again.map(Proposal::readable);
    }

    /** All that there is to check of a preset, which knows its library but not the application's settings. */
    public synchronized void checkZone(MappedQueue queue) {
        doubts = zone.check(database, queue.jobs());
    }

    private boolean findsNew(MappedQueue queue) {
        RowCheck check = sample(database, queue).orElse(null);
        if (check == null) {
            return false;
        }
        boolean news = false;
        for (Clue clue : check.open(answers.meanings().keySet())) {
            // A mapping that is in use is not changed by evidence, so nothing is proven here.
            Doubt doubt = new Clue(
                            clue.name(),
                            clue.column(),
                            clue.counted(),
                            clue.likely(),
                            false,
                            clue.evidence(),
                            clue.change())
                    .doubt();
            raised.putIfAbsent(subject(doubt), doubt);
            news |= met.add(subject(doubt));
        }
        followFinished(queue, check.rows());
        return news;
    }

    private static String subject(Doubt doubt) {
        return doubt.choices().values().stream()
                .flatMap(choice -> choice.meanings().keySet().stream())
                .findFirst()
                .orElse(doubt.options());
    }

    /** A finished job stays as it is. If those of one value keep moving on, it is not a finished state. */
    private void followFinished(MappedQueue queue, CountedRows rows) {
        MappedTable table = queue.jobs();
        Set<String> left = valuesLeft(table);
        List<String> confirmed = Objects.requireNonNullElse(queue.mapping().confirmed(), List.of());
        for (String value : table.valuesOf(JobState.FINISHED)) {
            int credit = Math.clamp(returns.getOrDefault(value, 0) + (left.contains(value) ? 1 : -1), 0, MOST_CREDIT);
            returns.put(value, credit);
            String name = table.rules().isEmpty()
                            || !value.equals(table.stateOf(value).word())
                    ? value
                    : Clue.part(table.stateOf(value), RETURNS);
            if (credit == 0) {
                ofReturns.remove(value);
            } else if (credit >= CHECKS_WITH_RETURNS
                    && !answers.meanings().containsKey(name)
                    && !confirmed.contains(name)) {
                String evidence =
                        "Jobs keep leaving \"" + value + "\". Unless someone is retrying them, they are not finished.";
                ofReturns.put(
                        value,
                        new Clue(
                                        name,
                                        rows.stateColumn(),
                                        table.stateOf(value),
                                        JobState.QUEUED,
                                        false,
                                        evidence,
                                        (_, _) -> {})
                                .doubt());
            }
        }
        finished = new HashMap<>();
        if (rows.findsKeysCheaply()) {
            rows.in(JobState.DONE, JobState.FAILED, JobState.CANCELLED).stream()
                    .filter(row -> row.containsKey(CountedRows.KEY))
                    .forEach(row -> finished.put(row.get(CountedRows.KEY), row.get(CountedRows.VALUE)));
        }
    }

    /** The finished values from which a job of the last sample has gone on to wait, run or succeed. */
    private Set<String> valuesLeft(MappedTable table) {
        if (finished.isEmpty()) {
            return Set.of();
        }
        Set<String> left = new HashSet<>();
        database.read(transaction -> transaction
                        .query("SELECT " + table.keyText() + ", " + table.sql(Field.STATE) + "::text FROM "
                                + table.from() + " WHERE " + table.keyIn(":keys"))
                        .bind("keys", finished.keySet().toArray(String[]::new))
                        .map((row, _) -> Map.entry(row.getString(1), table.stateOf(row.getString(2))))
                        .list())
                .forEach(now -> {
                    String was = finished.get(now.getKey());
                    if (was != null
                            && now.getValue() != table.stateOf(was)
                            && (now.getValue().isUnfinished() || now.getValue() == JobState.DONE)) {
                        left.add(was);
                    }
                });
        return left;
    }
}

package weir.detect;

import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weir.connect.Database;
import weir.connect.Secrets;
import weir.detect.Table.Column;
import weir.mapping.Mappings;
import weir.queue.Count;
import weir.queue.JobState;
import weir.queue.UsageException;

/** What has been read of one table. It is kept, so that a changed answer costs the database little or nothing. */
public final class Examination {
    /** Matches names such as http_status. */
    static final String NOT_A_JOBS_STATE = "(?i).*(http|response|exit|code).*";

    private static final int STATE_COLUMNS = 3;

    private final Database database;
    private final Tables tables;
    private final Table table;
    private final Sampler sampler;
    private final Sample sample;
    private final Map<Column, Values> values = new HashMap<>();
    private final Map<Column, List<Map<String, String>>> longTexts = new HashMap<>();
    private @Nullable Finding<String> zone;
    private @Nullable Companions companions;
    private @Nullable List<Doubt> ofLibrary;

    /**
     * A fresh look at the table.
     *
     * @param counts the rows by value of the state column
     * @param whole a value that is not among them has no row
     */
    public record Glance(Map<String, Count> counts, boolean whole, Sample sample) {}

    Examination(Database database, Tables tables, Table table) {
        this.database = database;
        this.tables = tables;
        this.table = table;
        this.sampler = new Sampler(database, table);
        this.sample = sampler.rows();
    }

    /**
     * Proposes a mapping.
     *
     * @throws UsageException if an answer is wrong
     */
    public synchronized Proposal propose(Answers answers) {
        return new Proposer(this, answers).propose();
    }

    public Glance glance(@Nullable String stateColumn, Secrets secrets) {
        Sampler fresh = new Sampler(database, table);
        return new Glance(
                stateColumn == null ? Map.of() : fresh.values(table.column(stateColumn)),
                fresh.readsWhole(),
                fresh.rows().masked(secrets));
    }

    synchronized Score score() {
        Roles roles = roles(Answers.NONE);
        return new Score(table, roles, meanings(roles, Map.of()));
    }

    Roles roles(Answers answers) {
        Map<Role, Optional<Column>> given = new EnumMap<>(Role.class);
        answers.columns().forEach((field, name) -> {
            if (!Proposal.FIELDS.contains(field)) {
                throw new UsageException("\"" + field.word() + "\" is not a field of a jobs table.");
            }
            Optional<Column> column = name.isBlank() ? Optional.empty() : Optional.of(table.column(name));
            if (column.filter(found -> !suits(Role.of(field), found)).isPresent()) {
                throw new UsageException("The column " + name + " does not hold what " + field.word() + " needs.");
            }
            given.put(Role.of(field), column);
        });
        given.computeIfAbsent(Role.STATE, _ -> stateColumns().stream().findFirst());
        return new Roles(table, given, this::plausible);
    }

    private boolean suits(Role role, Column column) {
        return role.takes(column.type())
                && (!role.isTime()
                        || column.type() != Table.Type.INTEGER
                        || sample.epochUnit(column).isPresent());
    }

    private boolean plausible(Role role, Column column) {
        if (role.isTime()
                && column.type() == Table.Type.INTEGER
                && sample.values(column).findAny().isEmpty()) {
            // With no value to tell its unit it cannot be a time, but it can still mark a state.
            return role.mayBeFlag() && Words.of(column.name()).contains("at");
        }
        // A queued_at that is set only at the handover would hide the jobs that wait for that.
        return suits(role, column)
                && (role != Role.ENQUEUED_AT
                        || sample.values(column).count() == sample.rows().size());
    }

    /** The columns that may be the state, those with the most of a job's states first. */
    List<Column> stateColumns() {
        Roles byName = new Roles(table);
        List<Column> named = byName.named(Role.STATE)
                .limit(STATE_COLUMNS)
                .filter(column -> values(column).all().size() <= Sampler.MOST_VALUES)
                // An http_status or a billing_state is not the job's.
                .filter(column -> byName.rank(Role.STATE, column) < Vocabulary.PARTLY
                        || knownStates(column) > 0
                        || !column.name().matches(NOT_A_JOBS_STATE))
                .toList();
        List<Column> found = named.isEmpty()
                ? table.columns().stream()
                        .filter(column -> column.type() == Table.Type.TEXT && readsLikeStates(column))
                        .toList()
                : named;
        return found.stream()
                .sorted(Comparator.comparing(this::knownStates, Comparator.reverseOrder()))
                .toList();
    }

    private boolean readsLikeStates(Column column) {
        List<String> declared = definition().of(column).allowed();
        List<String> seen =
                declared.isEmpty() ? sample.values(column).distinct().toList() : declared;
        long known = seen.stream()
                .filter(value -> Vocabulary.state(value).isPresent())
                .count();
        return known >= 2 && 2 * known > seen.size();
    }

    long knownStates(Column column) {
        Values found = values(column);
        return found.all().stream()
                .flatMap(value -> Vocabulary.state(found.word(value)).stream())
                .distinct()
                .count();
    }

    List<Meaning> meanings(Roles roles, Map<String, JobState> answers) {
        return roles.get(Role.STATE)
                .map(state -> meaningsOf(state, roles).of(answers))
                .orElseGet(() -> new Marks(table, roles, sample).meanings(answers));
    }

    Meanings meaningsOf(Column state, Roles roles) {
        return new Meanings(values(state), roles, sample);
    }

    Values values(Column column) {
        return values.computeIfAbsent(column, _ -> Values.read(database, tables, table, sampler, column));
    }

    List<Map<String, String>> longTexts(Column state) {
        return longTexts.computeIfAbsent(state, sampler::longTexts);
    }

    Finding<String> zone(Roles roles) {
        if (zone == null) {
            // The first sample may be minutes old by now.
            zone = new Zones(table, sampler, sampler.rows(), roles).find();
        }
        return zone;
    }

    synchronized Companions companions() {
        if (companions == null) {
            companions = new Companions(this, tables);
        }
        return companions;
    }

    /** A library has rules for a retry that no column shows, so only its preset may write. */
    synchronized List<Doubt> libraryDoubts() {
        if (ofLibrary == null) {
            ofLibrary = Mappings.libraryOf(database, table.sql()).stream()
                    .map(preset -> Doubt.ofWriting(
                            "The preset " + preset + " fits " + table.fullName()
                                    + " and knows the library's rules, which this mapping does not. Use it instead (--mapping "
                                    + preset + ").",
                            ""))
                    .toList();
        }
        return ofLibrary;
    }

    Examination of(Table other) {
        return new Examination(database, tables, other);
    }

    Database database() {
        return database;
    }

    Table table() {
        return table;
    }

    Sampler sampler() {
        return sampler;
    }

    Definition definition() {
        return sampler.definition();
    }

    Sample sample() {
        return sample;
    }
}

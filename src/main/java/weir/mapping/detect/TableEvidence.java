package weir.mapping.detect;

import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weir.db.Database;
import weir.db.catalog.Relation;
import weir.db.catalog.Relation.Category;
import weir.db.catalog.Relation.Column;
import weir.mapping.detect.sample.RowSample;
import weir.mapping.detect.sample.RowSampler;
import weir.mapping.detect.sample.StateValues;
import weir.mapping.detect.sample.TableDefinition;
import weir.mapping.detect.words.ColumnRole;
import weir.mapping.detect.words.ColumnRoles;
import weir.mapping.detect.words.NameWords;
import weir.mapping.detect.words.Vocabulary;
import weir.mapping.resolve.MappedTable;
import weir.mapping.spec.MappingFiles;
import weir.model.Answers;
import weir.model.Count;
import weir.model.Doubt;
import weir.model.JobState;
import weir.model.UsageException;
import weir.secrets.Secrets;

/** One table's definition and sampled rows, from which mappings are proposed. They are cached, so that a new proposal
 * after each of the user's answers costs the database little or nothing. */
public final class TableEvidence {
    /** Matches names such as http_status. */
    static final String NOT_A_JOBS_STATE = "(?i).*(http|response|exit|code).*";

    private static final int MAX_STATE_COLUMNS = 3;

    private final Database database;
    private final Map<Long, Relation> tables;
    private final Relation table;
    private final RowSampler sampler;
    private @Nullable RowSample sample;
    private final Map<Column, StateValues> values = new HashMap<>();
    private final Map<Column, List<Map<String, String>>> longTexts = new HashMap<>();
    private @Nullable List<String> payloadKeys;
    private @Nullable Guess<String> zone;
    private @Nullable RelatedTables relatedTables;
    private @Nullable List<Doubt> libraryDoubts;

    /**
     * The table's state counts and newest rows as they are now, for the wizard's preview.
     *
     * @param counts the rows by value of the state column
     * @param whole the whole table was read, so a value that is not among the counts has no row
     */
    public record Glance(Map<String, Count> counts, boolean whole, RowSample sample) {}

    TableEvidence(Database database, Map<Long, Relation> tables, Relation table) {
        this.database = database;
        this.tables = tables;
        this.table = table;
        this.sampler = new RowSampler(database, table);
    }

    /**
     * Proposes a mapping.
     *
     * @throws UsageException if an answer is wrong
     */
    public synchronized Proposal propose(Answers answers) {
        return new ProposalBuilder(this, answers).propose();
    }

    public Glance glance(@Nullable String stateColumn, Secrets secrets) {
        RowSampler fresh = new RowSampler(database, table);
        return new Glance(
                stateColumn == null ? Map.of() : fresh.values(table.requireColumn(stateColumn)),
                fresh.readsWhole(),
                fresh.rows().masked(secrets));
    }

    /** The keys that the newest rows' JSON columns hold, such as {@code args.tenant}. */
    public synchronized List<String> payloadKeys() {
        if (payloadKeys == null) {
            payloadKeys = PayloadKeys.read(this);
        }
        return payloadKeys;
    }

    synchronized QueueScore score() {
        ColumnRoles roles = roles(Answers.NONE);
        return new QueueScore(table, roles, meanings(roles, Map.of()));
    }

    ColumnRoles roles(Answers answers) {
        Map<ColumnRole, Optional<Column>> given = new EnumMap<>(ColumnRole.class);
        answers.columns().forEach((field, name) -> {
            if (!Proposal.FIELDS.contains(field)) {
                throw new UsageException("\"" + field.word() + "\" is not a field of a jobs table.");
            }
            Optional<Column> column =
                    name.isBlank() || PayloadKeys.expression(table, field, name).isPresent()
                            ? Optional.empty()
                            : Optional.of(table.requireColumn(name));
            if (column.filter(found -> !suits(ColumnRole.of(field), found)).isPresent()) {
                throw new UsageException("The column " + name + " does not hold what " + field.word() + " needs.");
            }
            given.put(ColumnRole.of(field), column);
        });
        given.computeIfAbsent(ColumnRole.STATE, _ -> stateColumns().stream().findFirst());
        return new ColumnRoles(table, given, this::plausible);
    }

    /** The roles that a mapping gives, and the others by name. */
    ColumnRoles rolesIn(MappedTable mapped) {
        Map<ColumnRole, Optional<Column>> given = new EnumMap<>(ColumnRole.class);
        given.put(ColumnRole.STATE, Optional.empty());
        Proposal.FIELDS.stream()
                .filter(mapped::isStored)
                .forEach(field -> given.put(
                        ColumnRole.of(field),
                        table.column(mapped.definition(field).name())));
        return new ColumnRoles(table, given, (_, _) -> true);
    }

    private boolean suits(ColumnRole role, Column column) {
        return role.takes(column.category())
                && (!role.isTime()
                        || column.category() != Category.INTEGER
                        || sample().epochUnit(column).isPresent());
    }

    private boolean plausible(ColumnRole role, Column column) {
        if (role.isTime()
                && column.category() == Category.INTEGER
                && sample().values(column).findAny().isEmpty()) {
            // With no value to tell its unit it cannot be a time, but it can still mark a state.
            return role.mayBeFlag() && NameWords.of(column.name()).contains("at");
        }
        // A queued_at that is set only at the handover would hide the jobs that wait for that.
        return suits(role, column)
                && (role != ColumnRole.ENQUEUED_AT
                        || sample().values(column).count() == sample().rows().size());
    }

    /** The columns that may be the state, those with the most of a job's states first. */
    List<Column> stateColumns() {
        ColumnRoles byName = new ColumnRoles(table);
        List<Column> named = byName.named(ColumnRole.STATE)
                .limit(MAX_STATE_COLUMNS)
                .filter(column -> values(column).all().size() <= RowSampler.MAX_VALUES)
                // Workers that lock their jobs may keep a job's own progress as its state or stage.
                .filter(column -> knownStates(column) > 0 || !isProgress(column, byName))
                // An http_status or a billing_state is not the job's.
                .filter(column -> byName.rank(ColumnRole.STATE, column) < Vocabulary.PARTLY
                        || knownStates(column) > 0
                        || !column.name().matches(NOT_A_JOBS_STATE))
                .toList();
        List<Column> found = named.isEmpty()
                ? table.columns().stream()
                        .filter(column -> column.category() == Category.TEXT && readsLikeStates(column))
                        .toList()
                : named;
        return found.stream()
                .sorted(Comparator.comparing(this::knownStates, Comparator.reverseOrder()))
                .toList();
    }

    private boolean isProgress(Column column, ColumnRoles byName) {
        return sample().values(column).anyMatch(value -> value.startsWith("{"))
                || (NameWords.joined(column.name()).matches("stage|phase")
                        && byName.named(ColumnRole.CLAIM).findAny().isPresent());
    }

    private boolean readsLikeStates(Column column) {
        List<String> declared = definition().inFull(column).allowedValues();
        List<String> seen =
                declared.isEmpty() ? sample().values(column).distinct().toList() : declared;
        long known = seen.stream()
                .filter(value -> Vocabulary.state(value).isPresent())
                .count();
        return known >= 2 && 2 * known > seen.size();
    }

    long knownStates(Column column) {
        StateValues found = values(column);
        return found.all().stream()
                .flatMap(value -> Vocabulary.state(found.word(value)).stream())
                .distinct()
                .count();
    }

    List<StateMeaning> meanings(ColumnRoles roles, Map<String, JobState> answers) {
        return roles.get(ColumnRole.STATE)
                .map(state -> meaningsOf(state, roles).of(answers))
                .orElseGet(() -> new StateRuleFinder(table, roles, sample()).meanings(answers));
    }

    StateMeaningFinder meaningsOf(Column state, ColumnRoles roles) {
        return new StateMeaningFinder(values(state), roles, sample());
    }

    StateValues values(Column column) {
        return values.computeIfAbsent(column, _ -> StateValues.read(database, tables, table, sampler, column));
    }

    List<Map<String, String>> longTexts(Column state) {
        return longTexts.computeIfAbsent(state, sampler::longTexts);
    }

    Guess<String> zone(ColumnRoles roles) {
        if (zone == null) {
            // The first sample may be minutes old by now.
            zone = new TimeZoneFinder(table, sampler, sampler.rows(), roles, tables.values()).find();
        }
        return zone;
    }

    synchronized RelatedTables relatedTables() {
        if (relatedTables == null) {
            relatedTables = new RelatedTables(this, tables);
        }
        return relatedTables;
    }

    /** A library has rules for a retry that no column shows, so only its preset may write. */
    synchronized List<Doubt> libraryDoubts() {
        if (libraryDoubts == null) {
            libraryDoubts = MappingFiles.libraryOf(database, table.sql()).stream()
                    .map(preset -> Doubt.ofWriting(
                            "The preset " + preset + " fits " + table.fullName()
                                    + " and knows the library's rules, which this mapping does not. Use it instead (--mapping "
                                    + preset + ").",
                            ""))
                    .toList();
        }
        return libraryDoubts;
    }

    TableEvidence of(Relation other) {
        return new TableEvidence(database, tables, other);
    }

    Database database() {
        return database;
    }

    Relation table() {
        return table;
    }

    RowSampler sampler() {
        return sampler;
    }

    TableDefinition definition() {
        return sampler.definition();
    }

    synchronized RowSample sample() {
        if (sample == null) {
            sample = sampler.rows();
        }
        return sample;
    }
}

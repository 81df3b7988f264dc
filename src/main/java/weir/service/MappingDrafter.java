package weir.service;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.action.TrustedMappings;
import weir.action.write.ActionSqlText;
import weir.db.Database;
import weir.db.catalog.Relation;
import weir.db.saved.Profile;
import weir.mapping.QueueConnection;
import weir.mapping.detect.AnswerNeededException;
import weir.mapping.detect.Guess;
import weir.mapping.detect.MappingDetector;
import weir.mapping.detect.Proposal;
import weir.mapping.detect.RankedTable;
import weir.mapping.detect.TableEvidence;
import weir.mapping.detect.TableRanking;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.spec.Mapping;
import weir.mapping.spec.MappingFiles;
import weir.mapping.spec.MappingMerge;
import weir.model.Answers;
import weir.model.Field;
import weir.model.UsageException;
import weir.secrets.Secrets;
import weir.store.AppFolders;

/** Proposes a mapping for a table that no preset fits, and saves it: for the wizard and {@code weir detect}. Every method blocks. */
public final class MappingDrafter implements AutoCloseable {
    /** The table to begin with, what the connection's mapping file says of it, and a warning or nothing. */
    public record Start(List<RankedTable> ranking, Relation table, Answers answers, String remark) {}

    /**
     * A proposal with its actions' SQL, and a file name that is free.
     *
     * @param merge the connection's mapping file with the proposal's changes; null if it has none for this table
     */
    public record Draft(
            Proposal proposal,
            String sql,
            Path file,
            List<String> payloadKeys,
            @Nullable MappingMerge merge) {
        public Mapping forFile() {
            Mapping proposed = proposal.forFile();
            return merge == null ? proposed : merge.mapping();
        }

        public List<String> kept() {
            return merge == null ? List.of() : merge.kept();
        }
    }

    private final AppFolders home;
    private final Path folder;
    private final Profile profile;
    private final Supplier<Profile> login;
    private @Nullable Database database;
    private @Nullable TableRanking tables;
    private boolean closed;

    public MappingDrafter(AppFolders home, Profile profile, Supplier<Profile> login) {
        this.home = home;
        this.folder = home.settings().resolve("mappings");
        this.profile = profile;
        this.login = login;
    }

    /** Connects, if it has not yet, and looks at every table afresh. */
    public synchronized List<RankedTable> rankTables() {
        if (database == null && !closed) {
            database = Database.open(login.get().source());
        }
        tables = new TableRanking(Objects.requireNonNull(database));
        return tables.ranking();
    }

    /** What the connection and its mapping file, if it has one, say already. */
    public Answers savedAnswers() {
        return savedMapping()
                .map(MappingDetector::answersIn)
                .orElse(Answers.NONE)
                .and(profile.answers());
    }

    private Optional<Mapping> savedMapping() {
        return Optional.ofNullable(profile.mapping())
                .filter(name -> !MappingFiles.isPreset(name))
                .map(MappingFiles::named);
    }

    /** For the table that the connection names, or else the likeliest; empty if there is none. */
    public synchronized Optional<Proposal> propose(Answers answers) {
        return tables().choose(profile.table())
                .map(table -> tables().examine(table).propose(answers));
    }

    /** Throws if the mapping does not fit the database. */
    public synchronized void verify(Mapping mapping) {
        QueueConnection.fit(Objects.requireNonNull(database), mapping, null);
    }

    public synchronized Start start() {
        List<RankedTable> ranking = rankTables();
        if (ranking.isEmpty()) {
            throw new UsageException("This database has no tables. Check that it is the right one.");
        }
        Relation best = ranking.getFirst().table();
        try {
            Optional<Mapping> old = savedMapping();
            Relation table = Optional.ofNullable(profile.table())
                    .or(() -> old.map(mapping -> mapping.jobs().table()))
                    .flatMap(tables()::choose)
                    .orElse(best);
            boolean carried = old.isEmpty() || unchanged(table).isPresent();
            return new Start(
                    ranking,
                    table,
                    savedAnswers(),
                    carried
                            ? ""
                            : "The present file stays as it is. The form cannot describe its states, so its SQL is not carried over.");
        } catch (AnswerNeededException several) {
            return new Start(ranking, best, Answers.NONE, "");
        } catch (UsageException unusable) {
            return new Start(ranking, best, Answers.NONE, String.valueOf(unusable.getMessage()));
        }
    }

    /** The proposal that the saved mapping's own answers give, if it is that table's and leaves nothing to ask. */
    private Optional<Mapping> unchanged(Relation table) {
        return savedMapping()
                .flatMap(old -> tables().choose(old.jobs().table()))
                .filter(table::equals)
                .map(same -> tables().examine(same).propose(savedAnswers()).mapping());
    }

    private @Nullable MappingMerge merge(Relation table, Mapping proposed, Answers answers) {
        Set<Field> chosen = new HashSet<>(answers.columns().keySet());
        chosen.removeAll(savedAnswers().columns().keySet());
        return unchanged(table)
                .map(before -> MappingMerge.of(savedMapping().orElseThrow(), before, proposed, chosen))
                .orElse(null);
    }

    public synchronized Draft draft(Relation table, Answers answers) {
        Proposal proposal = tables().examine(table).propose(answers);
        Secrets secrets = Secrets.of(answers.secretKeys());
        MappingMerge merge = proposal.mapping() == null ? null : merge(table, proposal.mapping(), answers);
        Mapping mapping = merge == null ? proposal.mapping() : merge.mapping();
        String sql = "-- Actions need the open questions answered first.";
        if (mapping != null) {
            Database open = Objects.requireNonNull(database);
            MappedQueue queue = QueueConnection.fit(open, mapping, null);
            sql = queue.readOnly() == null ? ActionSqlText.of(open, queue).text() : sql;
        }
        return new Draft(
                proposal,
                sql,
                freeFile(table),
                tables().examine(table).payloadKeys().stream()
                        .filter(key -> Stream.of(key.split("[.]"))
                                .allMatch(part -> secrets.find(part, "value").isEmpty()))
                        .toList(),
                merge);
    }

    public synchronized TableEvidence.Glance glance(Proposal proposal, Answers answers) {
        Guess<String> state = proposal.columns().get(Field.STATE);
        return tables().examine(proposal.table())
                .glance(state == null ? null : state.value(), Secrets.of(answers.secretKeys()));
    }

    private TableRanking tables() {
        return Objects.requireNonNull(tables, "rankTables comes first");
    }

    private Path freeFile(Relation table) {
        String name = table.name().replaceAll("[^A-Za-z0-9_]+", "-");

        Path file = folder.resolve(name + ".json");
        for (int copy = 2; Files.exists(file); copy++) {
            file = folder.resolve(name + "-" + copy + ".json");
        }
        return file;
    }

    /** A bare name goes beside the other mappings, since a window has no working folder that its user knows of. */
    public Profile save(Mapping mapping, String typed, boolean actions) {
        if (typed.isEmpty()) {
            throw new UsageException("The mapping needs a file. Type a name beside \"Save as\".");
        }
        Path file = typed.startsWith("~/")
                ? Path.of(System.getProperty("user.home"), typed.substring(2))
                : folder.resolve(typed);
        if (Files.exists(file)) {
            throw new UsageException("\"" + file + "\" exists already. Name a new file.");
        }
        String path = file.toAbsolutePath().toString();
        MappingFiles.save(mapping, file);
        if (actions) {
            new TrustedMappings(home).grant(MappingFiles.named(path));
        }
        return profile.withQueue(null, path).withNamedQueue(null).withActions(actions);
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (database != null) {
            database.close();
        }
    }
}

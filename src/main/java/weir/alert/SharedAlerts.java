package weir.alert;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import tools.jackson.core.JacksonException;
import weir.alert.AlertTables.Merge;
import weir.model.UsageException;
import weir.sql.Sql;
import weir.store.JsonFiles;

/**
 * Keeps a queue's own alert log and a team's store in step. Alerts are always raised in the own log, so none waits for
 * the store or is lost with it. Each Weir copies the team's into its own, and so can go on from there at any moment.
 */
public final class SharedAlerts {
    private static final int VERSION = 1;

    /** What the store held at the last exchange. */
    record View(
            String version,
            List<AlertRow> rows,
            List<Alert> alerts,
            Responses responses,
            @Nullable String rules) {}

    /** What a Weir that starts during an outage needs, to alert as the team would. */
    record Remembered(int version, long queue, @Nullable TeamRules rules) {
        static final Remembered NOTHING = new Remembered(VERSION, 0, null);

        static Remembered in(Path file) {
            try {
                return Files.exists(file) ? JsonFiles.read(file, Remembered.class, VERSION) : NOTHING;
            } catch (UsageException unreadable) {
                LoggerFactory.getLogger(SharedAlerts.class).warn("Waiting for the team's own word", unreadable);
                return NOTHING;
            }
        }
    }

    private final AlertTeam team;
    private final AlertLog own;
    private final Path file;
    private final BooleanSupplier allSent;
    private volatile Remembered remembered;
    private volatile @Nullable View view;
    private volatile @Nullable String rulesProblem;
    private String copiedVersion = "";
    private List<AlertRow> offered = List.of();

    /** {@code allSent} tells whether no message waits to be delivered. */
    SharedAlerts(AlertTeam team, AlertLog own, Path file, BooleanSupplier allSent) {
        this.team = team;
        this.own = own;
        this.file = file;
        this.allSent = allSent;
        remembered = Remembered.in(file);
    }

    /** Reads the team's alerts, responses and rules. A recorder then adds its own. It throws if a store fails. */
    public synchronized void exchange(boolean leads) {
        View now = pull();
        if (!now.version().equals(copiedVersion)) {
            own.write(tables -> tables.merge(now.rows(), Merge.ADOPT));
            copiedVersion = now.version();
            offered = List.of();
        }
        if (team.isRecorder()) {
            push(now, leads);
        }
    }

    private View pull() {
        View before = view;
        View now = team.alertStore().read(tables -> {
            String version = tables.queue() + " "
                    + tables.query(AlertTables.sql("version"))
                            .mapTo(String.class)
                            .one();
            if (before != null && before.version().equals(version)) {
                return before;
            }
            AlertTables theirs = new AlertTables(tables);
            List<AlertRow> rows = theirs.rows();
            String rules = tables.query(AlertTables.sql("rules"))
                    .mapTo(String.class)
                    .findOne()
                    .orElse(null);
            return new View(version, rows, own.alerts(rows), theirs.responses(), rules);
        });
        view = now;
        if (!now.equals(before)) {
            remember(now.rules());
        }
        return now;
    }

    private void remember(@Nullable String json) {
        try {
            Remembered now = new Remembered(
                    VERSION,
                    team.queueNumber(),
                    json == null ? null : JsonFiles.MAPPER.readValue(json, TeamRules.class));
            rulesProblem = null;
            if (!now.equals(remembered)) {
                remembered = now;
                JsonFiles.write(file, now);
            }
        } catch (JacksonException newer) {
            rulesProblem =
                    "The team's alert rules cannot be read, so the last ones hold. They may be from a newer Weir.";
        } catch (UsageException unwritable) {
            rulesProblem = "The team's alert rules hold, but would not after a restart in an outage. "
                    + unwritable.getMessage();
        }
    }

    /** Only the leader speaks of what is active. A follower adds what began and ended while it was on its own. */
    private void push(View theirs, boolean leads) {
        Set<AlertRow> known =
                theirs.rows().stream().map(row -> row.numbered(0)).collect(Collectors.toCollection(HashSet::new));
        List<AlertRow> rows = own.read(AlertTables::rows);
        // Until a message is delivered, whoever takes over must send it again.
        boolean sent = allSent.getAsBoolean();
        List<AlertRow> news = rows.stream()
                .filter(row -> (leads || row.ended() != null) && !known.contains(row.numbered(0)))
                .map(row -> sent ? row : row.untold())
                .toList();
        if (!news.isEmpty() && !news.equals(offered)) {
            add(news, leads ? Merge.UPDATE : Merge.ADD);
            offered = news;
        }
    }

    private void add(List<AlertRow> rows, Merge how) {
        team.asRole(
                "weir_recorder",
                () -> team.alertStore().write(tables -> {
                    AlertTables theirs = new AlertTables(tables);
                    theirs.merge(rows, how);
                    theirs.expire(Instant.now());
                    return true;
                }));
    }

    /** Adds the ended alerts of this computer's log that the team lacks, and returns how many those were. */
    public synchronized int importOwn() {
        int before = pull().rows().size();
        add(
                own.read(AlertTables::rows).stream()
                        .filter(row -> row.ended() != null)
                        .toList(),
                Merge.ADD);
        return Math.max(0, pull().rows().size() - before);
    }

    synchronized void respond(Response response) {
        team.asRole(
                "weir_operator",
                () -> team.alertStore().write(tables -> {
                    new AlertTables(tables).add(response);
                    return true;
                }));
        pull();
    }

    /** Sets the rules for the whole team. */
    public synchronized void publish(TeamRules rules) {
        Sql insert = AlertTables.sql("set-rules");
        team.asRole(
                "weir_maintainer",
                () -> team.alertStore()
                        .write(tables ->
                                tables.update(insert, Map.of("data", JsonFiles.MAPPER.writeValueAsString(rules))) > 0));
        pull();
    }

    /** The team's rules as last read, also by an earlier Weir; null if it has set none. It does not block. */
    public @Nullable TeamRules rules() {
        return remembered().rules();
    }

    /** Whether the team has this queue, as far as is known. It does not block. */
    public boolean isShared() {
        return team.queueNumber() != 0 || remembered().queue() != 0;
    }

    /** A sentence on who records the queue for the team. It does not block. */
    public String status() {
        return team.status();
    }

    Remembered remembered() {
        return team.lacksQueue() ? Remembered.NOTHING : remembered;
    }

    AlertTeam team() {
        return team;
    }

    /** Null until the store has been read. */
    @Nullable
    View view() {
        return team.lacksQueue() ? null : view;
    }

    List<String> problems() {
        return Stream.concat(team.problems().stream(), Stream.ofNullable(rulesProblem))
                .toList();
    }
}

package weir.team;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;
import weir.model.DatabaseException;
import weir.sql.Sql;
import weir.team.TeamDatabase.Lane;

/**
 * Finds out every two seconds which recorder leads each queue that this process watches, and stands for those that it
 * records. A lead is a row that must be renewed, by the store's clock, so it needs no session and works behind a pooler.
 */
final class Election implements AutoCloseable {
    static final Duration LEASE = Duration.ofSeconds(8);
    static final Duration EVERY = Duration.ofSeconds(2);

    /** A window waits out a takeover before it says that nobody records. */
    private static final Duration PATIENCE = Duration.ofSeconds(15);

    record Leader(long recorder, String computer) {}

    private final TeamDatabase database;
    private @Nullable String computer;
    private final Set<Seat> seats = ConcurrentHashMap.newKeySet();
    private final Repeater rounds = new Repeater("weir-team-lead", this::round);

    Election(TeamDatabase database) {
        this.database = database;
    }

    void add(Seat seat) {
        seats.add(seat);
        rounds.start();
    }

    /** Has the next round come at once. */
    void hurry() {
        rounds.hurry();
    }

    private synchronized Duration round() {
        Map<Seat, Long> placed =
                seats.stream().filter(seat -> seat.queue() != 0).collect(Collectors.toMap(seat -> seat, Seat::queue));
        try {
            if (!seats.isEmpty()) {
                Map<Long, Leader> leaders = TeamDatabase.needing(
                        "weir_recorder", () -> database.run(Lane.LEAD, handle -> vote(handle, placed)));
                placed.forEach((seat, queue) -> seat.hear(leaders.get(queue)));
            }
        } catch (DatabaseException failure) {
            seats.forEach(seat -> seat.hearFailure(failure));
        }
        return EVERY;
    }

    private Map<Long, Leader> vote(Handle handle, Map<Seat, Long> placed) {
        List<Seat> standing = placed.keySet().stream().filter(Seat::records).toList();
        if (!standing.isEmpty()) {
            computer = computer == null ? Team.computer() : computer;
            handle.createUpdate(sql("lead"))
                    .bindArray(
                            "queues",
                            Long.class,
                            standing.stream().map(placed::get).toList())
                    .bindArray(
                            "recorders",
                            Long.class,
                            standing.stream().map(Seat::id).toList())
                    .bindArray(
                            "reads",
                            Boolean.class,
                            standing.stream().map(Seat::readsQueue).toList())
                    .bind("computer", computer)
                    .bind("lease", LEASE.toSeconds())
                    .execute();
        }
        return leaders(handle, List.copyOf(placed.values()));
    }

    static Map<Long, Leader> leaders(Handle handle, List<Long> queues) {
        return handle.createQuery(sql("leaders"))
                .bindArray("queues", Long.class, queues)
                .bind("patience", PATIENCE.toSeconds())
                .map((row, _) ->
                        Map.entry(row.getLong("queue"), new Leader(row.getLong("recorder"), row.getString("computer"))))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /** Gives up the seat's lead, if it has it, so that another recorder need not wait for that to lapse. */
    void remove(Seat seat) {
        seats.remove(seat);
        if (seat.holdsLead()) {
            resign(seat);
        }
    }

    private synchronized void resign(Seat seat) {
        try {
            database.run(
                    Lane.ALERTS,
                    handle -> handle.createUpdate(sql("resign"))
                            .bind("lease", LEASE.toSeconds())
                            .bind("recorder", seat.id())
                            .execute());
        } catch (DatabaseException lapsesByItself) {
            seat.hearFailure(lapsesByItself);
        }
    }

    private static String sql(String name) {
        return Sql.load(Election.class, name).text();
    }

    @Override
    public void close() {
        rounds.close();
    }
}

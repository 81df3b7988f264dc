package weir.health;

import java.util.ArrayList;
import java.util.List;
import org.jdbi.v3.core.mapper.reflect.ConstructorMapper;
import org.jspecify.annotations.Nullable;
import weir.db.Transaction;
import weir.sql.Sql;

/**
 * Something that can hold a lock, or keep dead rows from vacuum. What the role may not see of it is null.
 *
 * @param name a session's application, a prepared transaction's id or a slot's name
 * @param transaction the virtual id of a session's transaction
 * @param command the first words of a session's last statement, such as {@code ALTER TABLE}; never more of it
 * @param heldIds how many transactions' dead rows it keeps in this database
 * @param inherited it keeps them only because another transaction was running when it took its snapshot
 * @param active a slot is in use
 */
public record LockHolder(
        Kind kind,
        @Nullable Integer pid,
        String name,
        @Nullable String role,
        @Nullable String database,
        @Nullable String client,
        @Nullable String state,
        @Nullable String command,
        @Nullable String transaction,
        @Nullable Double openSeconds,
        long heldIds,
        boolean inherited,
        boolean active) {

    /** {@code PROCESS} is one of the server's own, such as autovacuum or a standby's replay. */
    public enum Kind {
        SESSION,
        PROCESS,
        PREPARED,
        SLOT,
        STANDBY
    }

    /** All that exist now, but for Weir's own short reads; the oldest first. */
    static List<LockHolder> all(Transaction transaction) {
        return transaction
                .query(Sql.load(LockHolder.class, "holders"))
                .map(ConstructorMapper.of(LockHolder.class))
                .list();
    }

    /** For the start of a sentence. */
    String title() {
        String label = name.isEmpty() ? "" : " (" + name + ")";
        return switch (kind) {
            case SESSION -> "Backend " + pid + label;
            case PROCESS -> "The server's own process " + pid + label;
            case PREPARED -> "The prepared transaction \"" + name + "\"";
            case SLOT -> "The replication slot " + name;
            case STANDBY -> "The standby served by backend " + pid + label;
        };
    }

    List<HealthEvidence> evidence() {
        List<HealthEvidence> facts = new ArrayList<>();
        if (pid != null) {
            facts.add(HealthEvidence.text("Pid", pid));
        }
        if (kind == Kind.SESSION || kind == Kind.PREPARED) {
            facts.add(HealthEvidence.time("Open for", openSeconds));
            facts.add(HealthEvidence.text("Role", role));
            facts.add(HealthEvidence.text("Database", database));
        }
        if (kind == Kind.SESSION || kind == Kind.STANDBY) {
            facts.add(HealthEvidence.text("Client", client));
        }
        if (kind == Kind.SESSION || kind == Kind.SLOT) {
            facts.add(HealthEvidence.text("State", state));
        }
        if (command != null) {
            facts.add(HealthEvidence.text("Last command", command));
        }
        return facts;
    }

    /** How to make it release its lock or snapshot. */
    Remedy remedy(Hosting hosting) {
        return switch (kind) {
            case SESSION ->
                new Remedy(
                        "Ask its owner to commit or roll back. Failing that, this ends the session and rolls back its"
                                + " work; it does nothing if the session has moved on.",
                        "SELECT pg_terminate_backend(pid) FROM pg_locks WHERE pid = " + pid + " AND "
                                + (transaction == null
                                        ? "locktype = 'advisory' LIMIT 1"
                                        : "virtualxid = " + Sql.literal(transaction))
                                + ";");
            case PROCESS ->
                new Remedy("Let it finish. On a standby, it replays a lock that a session holds on the primary.");
            case PREPARED ->
                new Remedy(
                        "Ask its transaction manager first: if the other parties committed, use COMMIT PREPARED"
                                + " instead. Run it in the database \"" + database + "\".",
                        "ROLLBACK PREPARED " + Sql.literal(name) + ";");
            case SLOT ->
                active
                        ? endFeedback(hosting)
                        : new Remedy(
                                "Nothing reads from this slot. Start its standby again or, if that is gone for good,"
                                        + " drop the slot; a standby that needed it may then have to be rebuilt.",
                                "SELECT pg_drop_replication_slot(" + Sql.literal(name) + ");");
            case STANDBY -> endFeedback(hosting);
        };
    }

    private static Remedy endFeedback(Hosting hosting) {
        Remedy off = hosting.set("the standby", "off", "hot_standby_feedback");
        return new Remedy(
                "End the long query on that standby. Or stop its feedback; replay may then cancel its long queries. "
                        + off.advice(),
                off.statements());
    }
}

package weir.alert;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;
import weir.model.DatabaseException;
import weir.sql.Sql;
import weir.store.SqliteFile;

/**
 * The messages that receivers have yet to take, and what each was told. All queues and Weirs of a data folder share
 * it, so each receiver gets its messages in order and its pauses are kept by all. It holds no URL or key.
 */
final class MessageFile implements AutoCloseable {
    static final int MAX_WAITING = 1000;
    static final Duration KEPT = Duration.ofDays(7);

    /** Longer than an attempt. If its Weir dies, the message is tried again after this. */
    private static final Duration LEASE = Duration.ofSeconds(25);

    private static final Duration BEYOND_ANY_PAUSE = Duration.ofMinutes(11);
    private static final long MAX_BYTES = 100_000_000;

    record Message(long id, String title, String body, Instant written, int tries) {}

    /** @param since when the first was written; meaningless if there are none */
    record Waiting(int messages, Instant since) {}

    /** An alert as a receiver knows it. */
    record Told(String key, Alert alert, boolean open) {}

    /** A message to add, with what the receiver will then know if it keeps alerts by key. */
    record News(String title, String body, @Nullable Told told) {}

    private SqliteFile store;
    private volatile @Nullable String problem;

    /** @param file null to keep nothing */
    MessageFile(@Nullable Path file) {
        store = open(file);
    }

    private static SqliteFile open(@Nullable Path file) {
        return new SqliteFile(file, List.of(Sql.load(MessageFile.class, "messages-format-1")), MAX_BYTES);
    }

    /** Works out the news from what the receiver was told of a queue, and adds it, in one step that no crash can split. */
    void add(String receiver, String subject, Function<List<Told>, List<News>> newsFrom) {
        long now = System.currentTimeMillis();
        write(handle -> {
            for (News news : newsFrom.apply(told(handle, receiver, subject))) {
                handle.execute(
                        "INSERT INTO unsent (receiver, title, body, written) VALUES (?, ?, ?, ?)",
                        receiver,
                        news.title(),
                        news.body(),
                        now);
                if (news.told() != null) {
                    note(handle, receiver, subject, news.told());
                }
            }
            return true;
        });
    }

    /** Drops what waits under each of these keys. Such a key counts as open, so that it is still ended in its time. */
    void withdraw(String receiver, String subject, Predicate<Told> which) {
        write(handle -> {
            for (Told told : told(handle, receiver, subject)) {
                if (which.test(told)
                        && handle.execute(
                                        "DELETE FROM unsent WHERE receiver = ? AND instr(body, ?) > 0",
                                        receiver,
                                        told.key())
                                > 0) {
                    note(handle, receiver, subject, new Told(told.key(), told.alert(), true));
                }
            }
            return true;
        });
    }

    private static List<Told> told(Handle handle, String receiver, String subject) {
        return handle.select("SELECT * FROM told WHERE receiver = ? AND subject = ? ORDER BY open", receiver, subject)
                .map((row, _) -> new Told(
                        row.getString("key"),
                        new Alert(
                                0,
                                AlertSignal.valueOf(row.getString("signal")),
                                row.getString("place"),
                                Instant.ofEpochSecond(row.getLong("raised")),
                                row.getString("sentence"),
                                null,
                                false),
                        row.getBoolean("open")))
                .list();
    }

    private static void note(Handle handle, String receiver, String subject, Told told) {
        long now = System.currentTimeMillis();
        handle.createUpdate(Sql.load(MessageFile.class, "messages-note").text())
                .bind("receiver", receiver)
                .bind("key", told.key())
                .bind("subject", subject)
                .bind("signal", told.alert().signal().name())
                .bind("place", told.alert().place())
                .bind("raised", told.alert().raised().getEpochSecond())
                .bind("sentence", told.alert().sentence())
                .bind("open", told.open())
                .bind("now", now)
                .execute();
        handle.execute("DELETE FROM told WHERE NOT open AND touched < ?", now - KEPT.toMillis());
    }

    /** What was raised for a queue under its former id keeps its keys, and is ended under the new one. */
    void rename(String formerSubject, String subject) {
        write(handle -> handle.execute("UPDATE told SET subject = ? WHERE subject = ?", subject, formerSubject));
    }

    Waiting waiting(String receiver) {
        return write(handle -> handle.select("SELECT count(*), min(written) FROM unsent WHERE receiver = ?", receiver)
                .map((row, _) -> new Waiting(row.getInt(1), Instant.ofEpochMilli(row.getLong(2))))
                .one());
    }

    /** Drops the receiver's messages that are too old or too many, and says how many. */
    int trim(String receiver) {
        long before = System.currentTimeMillis() - KEPT.toMillis();
        return write(handle -> {
            // Those of a route that has been removed would otherwise stay for ever.
            handle.execute("DELETE FROM unsent WHERE written < ?", before - KEPT.toMillis());
            return handle.createUpdate(
                            Sql.load(MessageFile.class, "messages-trim").text())
                    .bind("receiver", receiver)
                    .bind("before", before)
                    .bind("most", MAX_WAITING)
                    .execute();
        });
    }

    /** The receiver's first message, unless it is put off or being sent. */
    Optional<Message> take(String receiver) {
        long now = System.currentTimeMillis();
        return write(handle -> handle.createQuery(
                        Sql.load(MessageFile.class, "messages-next").text())
                .bind("receiver", receiver)
                .bind("now", now)
                .bind("until", now + LEASE.toMillis())
                .bind("horizon", now + BEYOND_ANY_PAUSE.toMillis())
                .map((row, _) -> new Message(
                        row.getLong("id"),
                        row.getString("title"),
                        row.getString("body"),
                        Instant.ofEpochMilli(row.getLong("written")),
                        row.getInt("tries")))
                .findOne());
    }

    void putOff(Message message, Duration pause) {
        long due = System.currentTimeMillis() + pause.toMillis();
        write(handle -> handle.execute("UPDATE unsent SET due = ?, tries = tries + 1 WHERE id = ?", due, message.id()));
    }

    void remove(Message message) {
        write(handle -> handle.execute("DELETE FROM unsent WHERE id = ?", message.id()));
    }

    /** A full disk must not silence alerts, so they go on from memory. */
    private synchronized <T> T write(Function<Handle, T> work) {
        try {
            return store.write(work);
        } catch (DatabaseException unusable) {
            problem = "Alerts are sent, but those that wait will be lost if Weir stops. " + unusable.getMessage();
            store.close();
            store = store.copyInMemory();
            try {
                return store.write(work);
            } catch (DatabaseException unreadable) {
                store.close();
                store = open(null);
                return store.write(work);
            }
        }
    }

    Optional<String> problem() {
        return Optional.ofNullable(problem);
    }

    @Override
    public synchronized void close() {
        store.close();
    }
}

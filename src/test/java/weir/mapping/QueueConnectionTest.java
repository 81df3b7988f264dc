package weir.mapping;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static weir.model.JobState.CANCELLED;
import static weir.model.JobState.DONE;
import static weir.model.JobState.FAILED;
import static weir.model.JobState.PARTIAL;
import static weir.model.JobState.QUEUED;
import static weir.model.JobState.RUNNING;

import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.AbstractThrowableAssert;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import weir.db.libpq.Source;
import weir.db.saved.Profile;
import weir.mapping.resolve.MappedQueue;
import weir.model.DatabaseException;
import weir.model.Delivery;
import weir.model.Dimension;
import weir.model.UsageException;
import weir.testing.TestDatabase;
import weir.testing.TestDatabase.Index;

class QueueConnectionTest {
    @AutoClose
    private final TestDatabase database = TestDatabase.empty();

    @Test
    void findsTheSixColumnTable() {
        MappedQueue queue =
                find(Profile.of(database.withParseJobs(10, 10, Index.NONE).reader()));

        assertThat(queue.name()).isEqualTo("public.parse_jobs");
        assertThat(queue.capabilities().states()).containsExactly(QUEUED, RUNNING, PARTIAL, DONE, FAILED);
        assertThat(queue.capabilities().knowsFinishTimes()).isFalse();
        assertThat(queue.outbox()).isNull();
        assertThat(queue.notes()).isEmpty();
    }

    @Test
    void findsThePipelineAroundIt() {
        MappedQueue queue = find(Profile.of(database.withPipeline().reader()));

        assertThat(queue.capabilities().states()).contains(CANCELLED);
        assertThat(queue.capabilities().slicesBy(Dimension.TENANT)).isTrue();
        assertThat(queue.pages().relation().name()).isEqualTo("parse_pages");
        assertThat(queue.outbox().relation().name()).isEqualTo("outbox");
    }

    @Test
    void saysWhatItLeavesOutForWantOfRights() {
        MappedQueue queue = find(Profile.of(database.withPipeline().role("SELECT ON parse_jobs")));

        assertThat(queue.outbox()).isNull();
        assertThat(queue.notes()).hasSize(3).anyMatch(note -> note.contains("GRANT SELECT ON \"public\".\"outbox\""));
    }

    @Test
    void asksWhichOfSeveralQueuesAndTakesTheNameAsTyped() {
        database.withParseJobs(1, 1, Index.NONE)
                .execute("CREATE SCHEMA \"Team B\"; CREATE TABLE \"Team B\".parse_jobs (LIKE parse_jobs)");
        Profile profile = Profile.of(database.owner());

        refusal(profile).hasMessageContainingAll("several queues", "Team B.parse_jobs", "public.parse_jobs");
        assertThat(find(profile.withQueue(" team b.PARSE_JOBS ", null)).name()).isEqualTo("Team B.parse_jobs");
        assertThat(find(profile.withQueue("\"public\".\"parse_jobs\"", null)).name())
                .isEqualTo("public.parse_jobs");
    }

    @Test
    void findsTheQueueUnderAnotherName() {
        database.withParseJobs(1, 1, Index.NONE).execute("ALTER TABLE parse_jobs RENAME TO \"Scan: jobs?\"");

        assertThat(find(Profile.of(database.reader())).name()).isEqualTo("public.Scan: jobs?");
    }

    @Test
    void eachMistakeHasItsOwnMessage() throws IOException {
        refusal(Profile.of(database.reader()))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("found no queue");
        Source reader = database.withPipeline().reader();

        refusal(Profile.of(reader.with("port", closedPort()))).hasMessageContaining("Nothing accepts connections");
        refusal(Profile.of(reader.with("password", "hunter2")))
                .hasMessageContaining("refused the password")
                .hasMessageNotContaining("hunter2");
        refusal(Profile.of(reader.with("password", ""))).hasMessageContaining("wants a password");
        refusal(Profile.of(reader.with("dbname", "jbos"))).hasMessageContaining("has no database \"jbos\"");
        refusal(Profile.of(reader.with("sslmode", "require"))).hasMessageContaining("does not offer TLS");
        refusal(Profile.of(reader).withQueue("jbos", null)).hasMessageContaining("has no table \"jbos\"");
        refusal(Profile.of(reader).withQueue("documents", "parse-jobs"))
                .hasMessageContaining("has no column \"state\"");
        refusal(Profile.of(database.role()))
                .isInstanceOf(DatabaseException.class)
                .hasMessageContaining("may not read public.parse_jobs");
    }

    @Test
    void refusesATableThatRowSecurityMakesLookEmpty() {
        Source reader = database.withPipeline().reader();
        database.execute("ALTER TABLE parse_jobs ENABLE ROW LEVEL SECURITY");
        refusal(Profile.of(reader)).hasMessageContaining("Row-level security hides every row");

        database.execute("CREATE POLICY fresh ON parse_jobs USING (attempt = 0)");
        assertThat(find(Profile.of(reader)).notes()).singleElement().asString().contains("only the rows");
    }

    @Test
    void refusesTimesWhoseZoneItWouldHaveToGuess() {
        database.withPipeline().execute("ALTER TABLE parse_jobs ALTER enqueued_at TYPE timestamp");

        refusal(Profile.of(database.reader())).hasMessageContaining("needs timestamp with time zone");
    }

    @Test
    void readsCannotWriteEvenAsTheOwner() {
        try (QueueConnection connection =
                QueueConnection.open(Profile.of(database.withPipeline().owner()))) {
            assertThatThrownBy(() -> connection
                            .database()
                            .read(transaction ->
                                    transaction.update("DELETE FROM outbox").execute()))
                    .hasMessageContaining("read-only");
            connection
                    .database()
                    .write(transaction -> transaction
                            .update("DELETE FROM outbox WHERE id = 1")
                            .execute());
        }
        assertThat(database.count("SELECT count(*) FROM outbox")).isEqualTo(5);
    }

    @Test
    void listenersHearOnlyOfARefitThatChangesTheQueue() {
        // This role's queue has caveats, which must not make each refit look new.
        try (QueueConnection connection =
                QueueConnection.open(Profile.of(database.withPipeline().role("SELECT ON parse_jobs")))) {
            List<MappedQueue> heard = new ArrayList<>();
            connection.onChange(heard::add);
            MappedQueue first = connection.queue();
            assertThat(connection.database().<MappedQueue>read(connection::refit))
                    .isSameAs(first);
            assertThat(heard).isEmpty();

            database.execute("ALTER TABLE parse_jobs DROP finished_at");
            connection.database().read(connection::refit);
            connection.database().read(connection::refit);

            assertThat(heard).containsExactly(connection.queue());
            assertThat(connection.queue().capabilities().knowsFinishTimes()).isFalse();
            assertThat(first.capabilities().knowsFinishTimes()).isTrue();
        }
    }

    @Test
    void nothingInAResolvedMappingCanBeChanged() throws ReflectiveOperationException {
        requireUnmodifiable(find(Profile.of(database.withPipeline().reader())), "queue");
    }

    @Test
    void anUncheckedQueueIsReadOnlyUntilItsDeliveryHasPassed() {
        database.withParseJobs(1, 1, Index.NONE).execute("ALTER TABLE parse_jobs RENAME TO scans");
        try (QueueConnection connection =
                QueueConnection.openUnchecked(Profile.of(database.owner()).withDelivery(Delivery.POLL))) {
            List<MappedQueue> heard = new ArrayList<>();
            connection.onChange(heard::add);
            assertThat(connection.database().read(connection::refit).readOnly()).contains("not yet checked");

            assertThat(connection.checkDelivery().readOnly()).isNull();
            assertThat(connection.database().read(connection::refit).readOnly()).isNull();
            assertThat(heard).containsExactly(connection.queue());
        }
    }

    /** Walks records, and tries to empty each collection in them. */
    private static void requireUnmodifiable(Object value, String path) throws ReflectiveOperationException {
        if (value instanceof Map<?, ?> map) {
            assertThatThrownBy(map::clear, path).isInstanceOf(UnsupportedOperationException.class);
            requireUnmodifiable(List.copyOf(map.values()), path);
        } else if (value instanceof Collection<?> items) {
            assertThatThrownBy(items::clear, path).isInstanceOf(UnsupportedOperationException.class);
            for (Object item : items) {
                requireUnmodifiable(item, path);
            }
        } else if (value instanceof Record) {
            for (RecordComponent part : value.getClass().getRecordComponents()) {
                requireUnmodifiable(part.getAccessor().invoke(value), path + "." + part.getName());
            }
        }
    }

    private static MappedQueue find(Profile profile) {
        try (QueueConnection connection = QueueConnection.open(profile)) {
            return connection.queue();
        }
    }

    private static AbstractThrowableAssert<?, ? extends Throwable> refusal(Profile profile) {
        return assertThatThrownBy(() -> find(profile));
    }

    private static String closedPort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return String.valueOf(socket.getLocalPort());
        }
    }
}

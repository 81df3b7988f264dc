package weir.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Predicate;
import weir.db.libpq.Source;
import weir.db.saved.Profile;
import weir.mapping.QueueConnection;
import weir.model.Snapshot;
import weir.monitor.Monitor;

/** A real monitor, running in real time, with every snapshot that it has published. */
public final class Watching implements AutoCloseable {
    private final List<Snapshot> snapshots = new CopyOnWriteArrayList<>();
    private final QueueConnection connection;
    private final Monitor monitor;

    public Watching(Source source) {
        connection = QueueConnection.open(Profile.of(source));
        monitor = Monitor.start(connection, snapshots::add);
    }

    public List<Snapshot> snapshots() {
        return List.copyOf(snapshots);
    }

    /** The first snapshot from now on that meets a requirement. */
    public Snapshot until(Consumer<Snapshot> requirement) {
        int first = snapshots.size();
        int[] next = {first};
        await().atMost(Duration.ofSeconds(150))
                .pollInterval(Duration.ofMillis(20))
                .untilAsserted(() -> {
                    // The newest is tried again until another comes, so that a timeout tells what was wrong with it.
                    int index = Math.min(next[0], snapshots.size() - 1);
                    assertThat(index).as("a new snapshot").isGreaterThanOrEqualTo(first);
                    next[0] = index + 1;
                    requirement.accept(snapshots.get(index));
                });
        return snapshots.get(next[0] - 1);
    }

    public Snapshot untilTrue(Predicate<Snapshot> wanted) {
        return until(snapshot -> assertThat(wanted.test(snapshot)).isTrue());
    }

    /** The next snapshot that is current, with every state counted. */
    public Snapshot untilLive() {
        return until(snapshot -> {
            assertThat(snapshot.problem()).isNull();
            assertThat(snapshot.reading()).isNotNull();
            assertThat(snapshot.reading().progress()).isEqualTo(1);
        });
    }

    @Override
    public void close() {
        monitor.close();
        connection.close();
    }
}

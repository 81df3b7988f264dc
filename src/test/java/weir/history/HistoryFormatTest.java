package weir.history;

import static org.assertj.core.api.Assertions.assertThat;
import static weir.history.HistoryTest.NINE;
import static weir.history.Measure.ARRIVALS;
import static weir.history.Measure.BACKLOG;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.history.DimensionShares.Share;
import weir.identity.Identification;
import weir.model.Dimension;
import weir.model.QueueIdentity;
import weir.sql.Sql;
import weir.store.AppFolders;
import weir.store.SqliteFile;

/** The stored format, the migration to it, and the merging of two files of one queue. */
class HistoryFormatTest {
    private static final Instant TEN = NINE.plusSeconds(3600);
    private static final QueueIdentity DIRECT = new QueueIdentity("db:5432", "app", "public.jobs", null, null);
    private static final QueueIdentity TUNNEL = new QueueIdentity("localhost:1", "app", "public.jobs", null, null);

    @TempDir
    Path folder;

    @Test
    void aLaterMeasureIsStoredAndAnEarlierReaderSkipsIt() {
        BucketFormat later = new BucketFormat(measure -> measure == ARRIVALS ? 63 : measure.id);
        byte[] stored = later.encode(HistoryBucket.at(NINE, 10, HistoryOrigin.WATCHED)
                .with(ARRIVALS, 2, 3)
                .with(BACKLOG, 10, 15)
                .build());

        assertThat(later.decode(0, 10, stored).peak(ARRIVALS)).isEqualTo(3);
        HistoryBucket read = BucketFormat.CURRENT.decode(0, 10, stored);
        assertThat(read.knows(ARRIVALS)).isFalse();
        assertThat(read.peak(BACKLOG)).isEqualTo(15);
        assertThat(read.waits()).isSameAs(WaitHistogram.NONE);
        assertThat(read.exact()).isTrue();
    }

    @Test
    void eachDimensionHasItsOwnShares() {
        try (History history = History.inMemory()) {
            for (Dimension dimension : Dimension.values()) {
                history.addShares(dimension, Map.of(NINE, shares(dimension.word(), 5)));
            }
            assertThat(Dimension.values())
                    .allSatisfy(dimension -> assertThat(
                                    history.shares(dimension, NINE, TEN).top())
                            .containsExactly(new Share(dimension.word(), 5, 0)));
        }
    }

    @Test
    void aFullFileMigratesWithinItsBoundAndAnOlderWeirGoesOnRecording() throws IOException {
        Path file = folder.resolve("old.db");
        try (SqliteFile first = new SqliteFile(file, List.of(Sql.load(History.class, "format-1")), 9_000_000)) {
            first.write(handle -> IntStream.range(0, 9000)
                    .map(minute -> putTenants(handle, NINE.plusSeconds(60L * minute), "x".repeat(60)))
                    .sum());
        }
        try (Handle older = Jdbi.open("jdbc:sqlite:" + file.toUri());
                History history = new History(file, Files.size(file) * 15 / 10)) {
            putTenants(older, NINE, "before");
            assertThat(history.shares(Dimension.TENANT, NINE, NINE.plusSeconds(120))
                            .top())
                    .hasSize(2);

            putTenants(older, NINE, "after");
            older.execute("DELETE FROM tenants_by_minute WHERE start > ?", NINE.getEpochSecond());

            assertThat(history.shares(Dimension.TENANT, NINE, NINE.plusSeconds(120))
                            .top())
                    .containsExactly(new Share("after", 1, 0));
        }
    }

    @Test
    void twoFilesMergeWithWhatWasWatchedWinningAndNothingCountedTwice() {
        try (History direct = at(DIRECT);
                History tunnel = at(TUNNEL)) {
            // Each watched half of the hour, and reconstructed the rest.
            direct.add(HistoryTest.steady(NINE, 180, 1));
            tunnel.add(HistoryTest.steady(NINE.plusSeconds(1800), 180, 2));
            for (History each : List.of(direct, tunnel)) {
                each.add(IntStream.range(0, 360)
                        .mapToObj(
                                step -> HistoryBucket.at(NINE.plusSeconds(10L * step), 10, HistoryOrigin.RECONSTRUCTED)
                                        .with(ARRIVALS, 100)
                                        .build())
                        .toList());
                each.addShares(Dimension.TENANT, Map.of(NINE, shares("both", 7)));
            }
            tunnel.addShares(Dimension.TENANT, Map.of(NINE.plusSeconds(60), shares("tunnel", 3)));
        }

        try (History merged = merged()) {
            assertThat(hour(merged).total(ARRIVALS)).isEqualTo(1800 + 3600);
            assertThat(hour(merged).exact()).isTrue();
            assertThat(merged.shares(Dimension.TENANT, NINE, TEN).top())
                    .containsExactly(new Share("both", 7, 0), new Share("tunnel", 3, 0));
        }
        assertThat(file(TUNNEL)).doesNotExist();
    }

    @Test
    void aRollUpIsNotRemadeFromPartsThatOneFileHasExpired() {
        try (History direct = at(DIRECT);
                History tunnel = at(TUNNEL)) {
            direct.add(HistoryTest.steady(NINE, 360, 1));
            direct.write(tables -> tables.expire(NINE.plus(Duration.ofDays(100)).getEpochSecond()));
            tunnel.add(HistoryTest.steady(NINE, 1, 1));
        }
        try (History merged = merged()) {
            assertThat(hour(merged).total(ARRIVALS)).isEqualTo(3600);
        }
    }

    @Test
    void aFileThatIsStillBeingRecordedStaysAndIsMergedAgain() {
        try (History recorder = at(TUNNEL)) {
            recorder.add(HistoryTest.steady(NINE, 1, 1));
            try (History merged = merged()) {
                assertThat(hour(merged).total(ARRIVALS)).isEqualTo(10);
            }
            recorder.add(HistoryTest.steady(NINE.plusSeconds(10), 1, 1));
        }
        try (History merged = merged()) {
            assertThat(hour(merged).total(ARRIVALS)).isEqualTo(20);
        }
    }

    @Test
    void aDamagedFileOfAnotherAddressIsReportedAndLeft() throws IOException {
        try (History direct = at(DIRECT)) {
            direct.add(HistoryTest.steady(NINE, 1, 1));
        }
        Files.writeString(file(TUNNEL), "damaged ".repeat(100));

        try (History merged = merged()) {
            assertThat(hour(merged).total(ARRIVALS)).isEqualTo(10);
            assertThat(merged.mergeProblem()).contains("is damaged");
        }
        assertThat(file(TUNNEL)).hasContent("damaged ".repeat(100));
    }

    /** As format 1's recorder does. */
    private static int putTenants(Handle handle, Instant minute, String tenant) {
        return handle.execute(
                "REPLACE INTO tenants_by_minute (start, data) VALUES (?, ?)",
                minute.getEpochSecond(),
                shares(tenant, 1).encode());
    }

    private static DimensionShares shares(String name, double waited) {
        return DimensionShares.of(List.of(new Share(name, waited, 0)));
    }

    private Path file(QueueIdentity queue) {
        return History.fileOf(AppFolders.in(folder), queue);
    }

    private History at(QueueIdentity queue) {
        return History.at(file(queue));
    }

    private History merged() {
        return History.of(AppFolders.in(folder), new Identification(DIRECT, List.of(TUNNEL), false, null));
    }

    private static HistoryBucket hour(History history) {
        return history.read(NINE, TEN, Resolution.HOUR).getFirst();
    }
}

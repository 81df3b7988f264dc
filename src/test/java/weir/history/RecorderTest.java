package weir.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static weir.history.Measure.ARRIVALS;
import static weir.testing.Snapshots.START;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.model.ChartSample;
import weir.model.Dimension;
import weir.model.Moves;
import weir.testing.Snapshots;

class RecorderTest {
    private final Snapshots queue = new Snapshots();

    @TempDir
    Path folder;

    private Path file() {
        return folder.resolve("a folder? 100%").resolve("queue.db");
    }

    private static HistoryBucket hour(History history) {
        return history.read(START, START.plusSeconds(1), Resolution.HOUR).getFirst();
    }

    private void record(Recorder recorder, int from, int to) {
        for (int second = from; second <= to; second++) {
            queue.arrived += 10;
            recorder.take(queue.at(second + 0.4));
        }
    }

    @Test
    void anOutageIsAGapAndTheJumpAfterItIsNoPeak() {
        try (History history = History.inMemory()) {
            try (Recorder recorder = new Recorder(history)) {
                record(recorder, 0, 30);
                queue.problem = "The database is down.";
                record(recorder, 31, 90);
                queue.problem = null;
                queue.arrived += 50_000;
                record(recorder, 91, 121);
            }

            assertThat(hour(history).covered()).isCloseTo(60, within(0.01));
            assertThat(hour(history).total(ARRIVALS)).isCloseTo(600, within(0.1));
            assertThat(hour(history).peak(ARRIVALS)).isCloseTo(10, within(0.01));
            List<ChartSample> drawn = HistorySamples.read(
                            history,
                            START,
                            START.plusSeconds(122),
                            START.plusSeconds(122),
                            Resolution.SECOND,
                            List.of())
                    .all();
            assertThat(drawn)
                    .filteredOn(sample -> Float.isNaN(sample.arrivals()))
                    .hasSize(1);
        }
    }

    @Test
    void twoRecordersCountEachJobOnceAndOneTakesOverWithoutAGap() {
        try (History one = History.at(file());
                History other = History.at(file())) {
            // The first is never closed, as if it had been killed.
            Recorder killed = new Recorder(one);
            queue.backlog = 7;
            try (Recorder survivor = new Recorder(other)) {
                for (int second = 0; second <= 100; second++) {
                    if (second <= 50) {
                        killed.take(queue.at(second + 0.1));
                    }
                    // A bulk insert between the two polls falls into different seconds for each.
                    queue.arrived += second == 20 ? 10_000 : 0;
                    survivor.take(queue.at(second + 0.9));
                }
            }

            assertThat(hour(one).total(ARRIVALS)).isCloseTo(10_000, within(0.1));
            assertThat(hour(one).covered()).isCloseTo(100.8, within(0.01));
            assertThat(one.shares(Dimension.TENANT, START, START.plusSeconds(3600))
                            .top()
                            .getFirst()
                            .waited())
                    .isCloseTo(7 * 101, within(1.0));
        }
    }

    @Test
    void allButTheLastSecondsAreStoredWithoutAClose() {
        try (History history = History.at(file());
                History reader = History.at(file())) {
            record(new Recorder(history), 0, 31);

            assertThat(hour(reader).covered()).isGreaterThan(28);
        }
    }

    @Test
    void aFullStoreKeepsWhatItHadAndSaysSo() {
        try (History history = new History(file(), 60_000);
                Recorder recorder = new Recorder(history)) {
            record(recorder, 0, 300);

            assertThat(recorder.problem()).contains("not being recorded", "no room");
        }
        try (History history = History.at(file())) {
            HistoryBucket hour = hour(history);
            assertThat(hour.covered()).isBetween(10.0, 290.0);
            assertThat(hour.total(ARRIVALS)).isCloseTo(10 * hour.covered(), within(0.1));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "header, is damaged",
        "middle, is damaged",
        "cut, is damaged",
        "newer, newer Weir",
        "foreign, not one of Weir's"
    })
    void aFileThatCannotBeReadIsLeftAsItIs(String fault, String told) throws Exception {
        try (History history = History.at(file())) {
            history.add(HistoryTest.steady(START.minusSeconds(86_400), 5000, 1));
        }
        byte[] bytes = Files.readAllBytes(file());
        Jdbi sqlite = Jdbi.create("jdbc:sqlite:" + file().toUri());
        switch (fault) {
            case "newer" -> sqlite.useHandle(handle -> handle.execute("PRAGMA user_version = 99"));
            case "foreign" -> sqlite.useHandle(handle -> handle.execute("PRAGMA application_id = 7"));
            case "cut" -> Files.write(file(), Arrays.copyOf(bytes, bytes.length / 2));
            default -> {
                int from = fault.equals("header") ? 0 : bytes.length / 2;
                Arrays.fill(bytes, from, from + 8192, (byte) 0x55);
                Files.write(file(), bytes);
            }
        }
        byte[] before = Files.readAllBytes(file());

        try (History history = History.at(file());
                Recorder recorder = new Recorder(history)) {
            record(recorder, 0, 40);
            assertThat(recorder.problem()).contains(told, "queue.db");
            assertThatThrownBy(() -> hour(history)).hasMessageContaining(told);
        }

        assertThat(file()).hasBinaryContent(before);
    }

    @Test
    void theSeamAfterAReconstructedPastHasNoDipAndWhatThePastLacksIsAGap() {
        try (History history = History.inMemory()) {
            history.add(List.of(HistoryBucket.at(START.minusSeconds(10), 10, HistoryOrigin.RECONSTRUCTED)
                    .with(ARRIVALS, 10)
                    .with(Measure.QUEUED, 5)
                    .build()));
            try (Recorder recorder = new Recorder(history)) {
                record(recorder, 0, 20);
            }
            Instant end = START.plusSeconds(20);
            List<ChartSample> drawn = HistorySamples.read(
                            history, START.minusSeconds(10), end, end, Resolution.SECOND, List.of())
                    .all();
            assertThat(drawn)
                    .hasSize(20)
                    .allSatisfy(sample -> assertThat(sample.arrivals()).isCloseTo(10, within(0.01f)));
            assertThat(drawn.getFirst().scheduled()).isNaN();
            assertThat(drawn.getFirst().failedAttempts()).isNaN();
            assertThat(drawn.getLast().failedAttempts()).isZero();
        }
    }

    @Test
    void backOffsReturnsAndRemovalsAreRecordedAndNoneIsACompletion() {
        try (History history = History.inMemory()) {
            try (Recorder recorder = new Recorder(history)) {
                record(recorder, 0, 5);
                queue.completed = 2;
                queue.failed = 2;
                queue.otherMoves = new Moves(0, 0, 0, 0, 30, 20, 200, 0);
                record(recorder, 6, 10);
            }
            assertThat(Stream.of(Measure.COMPLETIONS, Measure.FAILED_ATTEMPTS, Measure.RETURNS, Measure.REMOVALS)
                            .map(measure -> Math.round(hour(history).total(measure))))
                    .containsExactly(2L, 32L, 20L, 200L);
            assertThat(hour(history).knows(Measure.BACKING_OFF)).isTrue();
        }
    }
}

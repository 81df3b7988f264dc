package weir.monitor.line;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.ZoneId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.model.JobState;

class OutlookTest {
    @Test
    void aJobThatMovedSinceThePollIsNotToldWhatNoLongerHolds() {
        Outlook waiting = Outlook.of(JobState.QUEUED, Instant.parse("2027-01-04T08:05:10Z"), "ocr", 2L, null)
                .timed(40.0, 60.0);

        Outlook running = waiting.forLater(JobState.RUNNING);

        assertThat(running.sentence(ZoneId.of("UTC"))).isEqualTo("It should finish by 08:06.");
        assertThat(running.forLater(JobState.SCHEDULED)).isNull();
        assertThat(waiting.forLater(JobState.QUEUED)).isEqualTo(waiting);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1240 | 520    | 570    | 1,240 ahead of it in ocr. It should start at about 09:14 and finish by 09:15.
            0    | 0.4    | 2      | None ahead of it in ocr. It should start within a minute and finish by 09:06.
            9    | 100    | 101    | 9 ahead of it in ocr. It should start at about 09:07 and finish by 09:07.
            9    | 54000  | 54060  | 9 ahead of it in ocr. It should start at about 00:05 tomorrow and finish by 00:07 tomorrow.
            9    | 172800 |        | 9 ahead of it in ocr. It should start at about 09:05 on Wednesday 6 January.
            """)
    void timesAreInTheReadersZone(long ahead, double start, Double finish, String sentence) {
        Outlook outlook = Outlook.of(JobState.QUEUED, Instant.parse("2027-01-04T08:05:10Z"), "ocr", ahead, null);

        assertThat(outlook.timed(start, finish).sentence(ZoneId.of("Europe/Paris")))
                .isEqualTo(sentence);
    }
}

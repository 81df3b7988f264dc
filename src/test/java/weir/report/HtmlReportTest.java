package weir.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.capacity.CapacityReview;
import weir.capacity.Recording;
import weir.capacity.ReviewQuestion;
import weir.history.HistoryOrigin;
import weir.store.AtomicFile;

class HtmlReportTest {
    private static final ReviewQuestion THREE_WORKERS = new ReviewQuestion(3, 60, 0, null, null, 1, false);

    private static String text(AtomicFile.Content output) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        output.writeTo(bytes);
        return bytes.toString(UTF_8).replace("&#39;", "'");
    }

    private static String page(Recording recording, ReviewQuestion question) throws IOException {
        return text(new HtmlReport(AnsweredReview.of(recording.review(), question)));
    }

    @Test
    void leadsWithTheNumberAndStandsAlone() throws IOException {
        assertThat(page(new Recording().morning("<b>R&D</b> {{period}}"), THREE_WORKERS))
                .containsSubsequence(
                        "It takes 10 workers to keep every wait under 1m: 7 more than today.",
                        "the burst of Mon 4 Jan, 08:10 (3,480 jobs)",
                        "This takes it that 3 workers ran on Mon 4 Jan, 08:19",
                        "No more than about 3 workers were ever seen",
                        "<svg",
                        "&lt;b&gt;R&amp;D&lt;/b&gt; {{period}} 75%",
                        "A PostgreSQL table suits this load")
                .doesNotContain("<script", "src=", "href=", "url(", "NaN", "Infinity");
    }

    @Test
    void aProvisionalAnswerCarriesItsMark() throws IOException {
        AnsweredReview findings =
                AnsweredReview.of(new Recording().morning("acme").review(), THREE_WORKERS);

        assertThat(text(new HtmlReport(findings.provisional("It failed."))))
                .contains("answer provisional", "From part of the period: it takes 10 workers");
    }

    @Test
    void saysWhenNoNumberOfWorkersWillDo() throws IOException {
        Recording recording =
                new Recording().limit(6).morning("acme").workers(12).morning("acme");

        assertThat(page(recording, new ReviewQuestion(12, 60, 50, null, null, 1, false)))
                .contains(
                        "No number of workers keeps the wait under 1m with 50% more jobs.",
                        "The measured plateau of 6.0/s");
    }

    @Test
    void recommendsNothingWithoutEvidence() throws IOException {
        assertThat(page(new Recording(), THREE_WORKERS)).contains("too little evidence", "Nothing is on record");
        assertThat(page(new Recording().run(10, 0), THREE_WORKERS)).contains("No job finished");
        assertThat(page(new Recording().run(600, 1), THREE_WORKERS))
                .contains("too little evidence", "The longest wait was")
                .doesNotContain("It takes", "NaN");
        assertThat(page(
                        new Recording()
                                .arrivalsOnly(600, 1)
                                .arrivalsOnly(30, 90)
                                .arrivalsOnly(600, 1),
                        THREE_WORKERS))
                .contains("too little evidence", "keeps no finish times", "reconstructed")
                .doesNotContain("It takes", "NaN");
    }

    @Test
    void saysWhatIsInDoubt() throws IOException {
        Recording recording = new Recording()
                .origin(HistoryOrigin.SIMULATED)
                .backlog(900)
                .run(600, 1)
                .gap(600)
                .run(60, 1);

        assertThat(page(recording, ReviewQuestion.USUAL))
                .contains(
                        "All of the record is simulated",
                        "jobs claimed, not workers",
                        "covers 11m of the 21m",
                        "start unseen",
                        "≥ 900");
    }

    @Test
    void csvKeepsNamesAsTextAndUnknownsEmpty() throws IOException {
        CapacityReview review =
                new Recording().morning("=1+1").arrivalsOnly(10, 2.5).review(ZoneId.of("Europe/Berlin"));

        assertThat(text(ReviewCsv.bursts(review)))
                .contains("2027-01-04T09:10:00+01:00,3480,30,2400,400,580,false,watched,\"'=1+1 75%");
        assertThat(text(ReviewCsv.series(review)))
                .endsWith("2027-01-04T10:10:00+01:00,10,reconstructed,25,,2.5,,,,,,,,,\r\n");
    }

    @Test
    void aFailedExportLeavesTheOldFile(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("review.html"), "last week's");
        AtomicFile.Content broken = out -> {
            out.write(1);
            throw new IOException("No space left on device");
        };

        assertThatThrownBy(() -> AtomicFile.export(file, broken)).hasMessageContaining("No space left");
        assertThat(folder.toFile().list()).containsExactly("review.html");
        assertThat(file).hasContent("last week's");
    }

    @Test
    void opensWithTheBurstsThatBrokeTheTargetAndIsNotGreen() throws IOException {
        Recording recording =
                new Recording().morning("acme").workers(8).morning("acme").morning("acme");

        assertThat(page(recording, new ReviewQuestion(8, 300, 0, null, null, 1, false)))
                .containsSubsequence(
                        "answer short",
                        "1 of 3 bursts broke the target of 5m. About 9",
                        "Worst: Mon 4 Jan, 08:10",
                        "Workers needed<b>4</b><small>4 to 5",
                        "Room to grow<b>114%",
                        "It takes 4 workers");
        assertThat(page(recording, ReviewQuestion.USUAL)).doesNotContain("State how many");
    }

    @Test
    void aWaitThatIsGoingOnIsNeverContradicted() throws IOException {
        Recording limited =
                new Recording().workers(8).morning("acme").limit(0.1).run(60, 1);

        assertThat(page(limited, new ReviewQuestion(8, 300, 0, null, null, 1, false)))
                .contains("A job has now waited 9m", "the record cannot tell")
                .doesNotContain("answer enough", "It takes");
    }

    @Test
    void warnsThatSlowJobsMayMeanANewLimit() throws IOException {
        Recording recording = new Recording()
                .morning("acme")
                .morning("acme")
                .morning("acme")
                .limit(3)
                .morning("acme");

        assertThat(page(recording, THREE_WORKERS)).contains("ran 100% longer than usual. If a shared limit");
    }
}

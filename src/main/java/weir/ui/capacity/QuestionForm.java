package weir.ui.capacity;

import java.time.Duration;
import java.util.Objects;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.layout.HBox;
import weir.capacity.Numbers;
import weir.capacity.Polling;
import weir.capacity.Question;
import weir.capacity.Review;
import weir.capacity.ServiceRate;
import weir.queue.Durations;
import weir.queue.Format;
import weir.report.Words;
import weir.ui.kit.Parts;

/** The fields that make up a question: those of the what-if, and the two of the headroom statement. */
final class QuestionForm {
    private final Entry target;
    private final Entry workers;
    private final Entry growth;
    private final Entry limit;
    private final Entry batch;
    private final Entry poll;
    private final Entry consumers;
    private final CheckBox replay = new CheckBox("Finished work is replayed as a routine");

    QuestionForm(Runnable changed) {
        target = new Entry(
                "plan-wait",
                "Keep waits under",
                Format.duration(Question.USUAL.targetSeconds()),
                "The longest that a job should wait for a worker, such as 90s or 10m. A bare number is minutes.",
                changed);
        workers = new Entry(
                "plan-today",
                "Workers today",
                "",
                "How many workers there are. If the jobs carry no worker names, how many there were when the service"
                        + " rate was measured.",
                changed);
        growth = new Entry("plan-growth", "Growth in arrivals", "0%", "Such as 50%, or -20% for fewer jobs.", changed);
        limit = new Entry(
                "plan-limit",
                "Shared limit",
                "",
                "The jobs a second that a dependency, such as an API, allows all workers together. It replaces a"
                        + " measured plateau.",
                changed);
        batch = new Entry(
                "plan-batch",
                "Poll batch",
                "any",
                "The most jobs that a worker on a timer claims at one poll.",
                changed);
        poll = new Entry(
                "plan-poll",
                "Poll interval",
                "no timer",
                "The time from one poll to the next, such as 2s or 500ms. A bare number is seconds.",
                changed);
        consumers = new Entry(
                "plan-consumers", "Consumers per job", "1", "How many services must each receive every job.", changed);
        replay.setId("plan-replay");
        replay.selectedProperty().subscribe((_, _) -> changed.run());
    }

    Node whatIfFields() {
        return Parts.styled(new HBox(target, workers, growth, limit, batch, poll), "entries");
    }

    Node headroomFields() {
        HBox.setHgrow(consumers, null);
        return Parts.styled(new HBox(consumers, replay), "entries");
    }

    /** Shows what the review found, where that is what an empty field means. */
    void promptWith(Review review) {
        ServiceRate service = review.service();
        Double plateau = service == null ? null : service.plateau();
        workers.setName(
                service == null || review.workersNamed() != null
                        ? "Workers today"
                        : "Workers " + Words.whenMeasured(service, review.zone()));
        workers.setPrompt(review.workersNamed() == null ? "unknown" : review.workersNamed() + ", by their names");
        limit.setPrompt(plateau == null ? "none" : Format.rate(plateau) + ", measured");
    }

    /** Throws a UsageException that names what is wrong. */
    Question read() {
        Duration wait = target.read(text -> duration(text, "m"));
        Question usual = Question.USUAL;
        return new Question(
                workers.read(text -> Numbers.parseWhole("Today's workers", text)),
                wait == null ? usual.targetSeconds() : wait.toMillis() / 1000.0,
                Objects.requireNonNullElse(growth.read(text -> Numbers.parse("Growth", text, "%")), 0.0),
                limit.read(text -> Numbers.parse("The limit", text, "/s")),
                Polling.of(
                        batch.read(text -> Numbers.parseWhole("The poll batch", text)),
                        poll.read(text -> duration(text, "s"))),
                Objects.requireNonNullElse(
                        consumers.read(text -> Numbers.parseWhole("The consumers of a job", text)), usual.consumers()),
                replay.isSelected());
    }

    private static Duration duration(String text, String bareUnit) {
        return Durations.parse(text.strip().matches("[\\d.,]+") ? text + bareUnit : text);
    }
}

package weir.ui.capacity;

import java.time.Duration;
import java.util.Objects;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.layout.HBox;
import weir.capacity.CapacityReview;
import weir.capacity.NumberParser;
import weir.capacity.Polling;
import weir.capacity.ReviewQuestion;
import weir.capacity.ServiceRate;
import weir.model.Durations;
import weir.model.Format;
import weir.report.ReviewWording;
import weir.ui.kit.Nodes;

/** The fields that make up a question: those of the what-if, and the two of the headroom statement. */
final class QuestionForm {
    private final WhatIfField target;
    private final WhatIfField workers;
    private final WhatIfField growth;
    private final WhatIfField limit;
    private final WhatIfField batch;
    private final WhatIfField poll;
    private final WhatIfField consumers;
    private final CheckBox replay = new CheckBox("Finished work is replayed as a routine");

    QuestionForm(Runnable changed) {
        target = new WhatIfField(
                "plan-wait",
                "Keep waits under",
                Format.duration(ReviewQuestion.USUAL.targetSeconds()),
                "The longest that a job should wait for a worker, such as 90s or 10m. A bare number is minutes.",
                changed);
        workers = new WhatIfField(
                "plan-today",
                "Workers today",
                "",
                "How many workers there are. If the jobs carry no worker names, how many there were when the service"
                        + " rate was measured.",
                changed);
        growth = new WhatIfField(
                "plan-growth", "Growth in arrivals", "0%", "Such as 50%, or -20% for fewer jobs.", changed);
        limit = new WhatIfField(
                "plan-limit",
                "Shared limit",
                "",
                "The jobs a second that a dependency, such as an API, allows all workers together. It replaces a"
                        + " measured plateau.",
                changed);
        batch = new WhatIfField(
                "plan-batch",
                "Poll batch",
                "any",
                "The most jobs that a worker on a timer claims at one poll.",
                changed);
        poll = new WhatIfField(
                "plan-poll",
                "Poll interval",
                "no timer",
                "The time from one poll to the next, such as 2s or 500ms. A bare number is seconds.",
                changed);
        consumers = new WhatIfField(
                "plan-consumers", "Consumers per job", "1", "How many services must each receive every job.", changed);
        replay.setId("plan-replay");
        replay.selectedProperty().subscribe((_, _) -> changed.run());
    }

    Node whatIfFields() {
        return Nodes.styled(new HBox(target, workers, growth, limit, batch, poll), "entries");
    }

    Node headroomFields() {
        HBox.setHgrow(consumers, null);
        return Nodes.styled(new HBox(consumers, replay), "entries");
    }

    /** Shows what the review found, where that is what an empty field means. */
    void promptWith(CapacityReview review) {
        ServiceRate service = review.service();
        Double plateau = service == null ? null : service.plateau();
        workers.setName(
                service == null || review.workersNamed() != null
                        ? "Workers today"
                        : "Workers " + ReviewWording.whenMeasured(service, review.zone()));
        workers.setPrompt(review.workersNamed() == null ? "unknown" : review.workersNamed() + ", by their names");
        limit.setPrompt(plateau == null ? "none" : Format.rate(plateau) + ", measured");
    }

    /** Throws a UsageException that names what is wrong. */
    ReviewQuestion read() {
        Duration wait = target.read(text -> duration(text, "m"));
        ReviewQuestion usual = ReviewQuestion.USUAL;
        return new ReviewQuestion(
                workers.read(text -> NumberParser.parseWhole("Today's workers", text)),
                wait == null ? usual.targetSeconds() : wait.toMillis() / 1000.0,
                Objects.requireNonNullElse(growth.read(text -> NumberParser.parse("Growth", text, "%")), 0.0),
                limit.read(text -> NumberParser.parse("The limit", text, "/s")),
                Polling.of(
                        batch.read(text -> NumberParser.parseWhole("The poll batch", text)),
                        poll.read(text -> duration(text, "s"))),
                Objects.requireNonNullElse(
                        consumers.read(text -> NumberParser.parseWhole("The consumers of a job", text)),
                        usual.consumers()),
                replay.isSelected());
    }

    private static Duration duration(String text, String bareUnit) {
        return Durations.parse(text.strip().matches("[\\d.,]+") ? text + bareUnit : text);
    }
}

package weir.ui.capacity;

import atlantafx.base.theme.Styles;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Function;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import weir.capacity.CapacityReview;
import weir.capacity.NumberParser;
import weir.capacity.Polling;
import weir.capacity.ReviewQuestion;
import weir.capacity.ServiceRate;
import weir.model.Durations;
import weir.model.Format;
import weir.model.UsageException;
import weir.report.ReviewWording;
import weir.ui.kit.Hint;
import weir.ui.kit.Nodes;

/** The fields that make up a question: those of the what-if, and the two of the headroom statement. */
final class QuestionForm {
    private final Entry target = new Entry(
            "plan-wait",
            "Keep waits under",
            Format.duration(ReviewQuestion.USUAL.targetSeconds()),
            "The longest that a job should wait for a worker, such as 90s or 10m. A bare number is minutes.");
    private final Entry workers = new Entry(
            "plan-today",
            "Workers today",
            "",
            "How many workers there are. If the jobs carry no worker names, how many there were when the service"
                    + " rate was measured.");
    private final Entry growth =
            new Entry("plan-growth", "Growth in arrivals", "0%", "Such as 50%, or -20% for fewer jobs.");
    private final Entry limit = new Entry(
            "plan-limit",
            "Shared limit",
            "",
            "The jobs a second that a dependency, such as an API, allows all workers together. It replaces a"
                    + " measured plateau.");
    private final Entry batch =
            new Entry("plan-batch", "Poll batch", "any", "The most jobs that a worker on a timer claims at one poll.");
    private final Entry poll = new Entry(
            "plan-poll",
            "Poll interval",
            "no timer",
            "The time from one poll to the next, such as 2s or 500ms. A bare number is seconds.");
    private final Entry consumers =
            new Entry("plan-consumers", "Consumers per job", "1", "How many services must each receive every job.");
    private final Runnable changed;
    private final CheckBox replay = new CheckBox("Finished work is replayed as a routine");

    QuestionForm(Runnable changed) {
        this.changed = changed;
        replay.selectedProperty().subscribe((_, _) -> changed.run());
    }

    Node whatIfFields() {
        return Nodes.hbox("entries", target, workers, growth, limit, batch, poll);
    }

    Node headroomFields() {
        HBox.setHgrow(consumers, null);
        return Nodes.hbox("entries", consumers, replay);
    }

    /** Shows what the review found, where that is what an empty field means. */
    void promptWith(CapacityReview review) {
        ServiceRate service = review.service();
        Double plateau = service == null ? null : service.plateau();
        workers.label.setText(
                service == null || review.workersNamed() != null
                        ? "Workers today"
                        : "Workers " + ReviewWording.whenMeasured(service, review.zone()));
        workers.field.setPromptText(
                review.workersNamed() == null ? "unknown" : review.workersNamed() + ", by their names");
        limit.field.setPromptText(plateau == null ? "none" : Format.rate(plateau) + ", measured");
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

    /** A labelled field of the what-if. Left empty, it means what its prompt says. */
    private final class Entry extends VBox {
        private final TextField field = new TextField();
        private final Label label;

        Entry(String id, String name, String prompt, String help) {
            label = Nodes.label(name, "muted", "small");
            label.setLabelFor(field);
            field.setId(id);
            field.setPromptText(prompt);
            field.setPrefColumnCount(6);
            Hint.set(field, help);

            field.textProperty().subscribe((_, _) -> {
                field.pseudoClassStateChanged(Styles.STATE_DANGER, false);
                changed.run();
            });
            getStyleClass().add("entry");
            getChildren().addAll(label, field);
            HBox.setHgrow(this, Priority.ALWAYS);
        }

        /** Null if it is empty. A value that cannot be read marks the field, and is thrown on. */
        <T> @Nullable T read(Function<String, T> reader) {
            try {
                return field.getText().isBlank() ? null : reader.apply(field.getText());
            } catch (UsageException wrong) {
                field.pseudoClassStateChanged(Styles.STATE_DANGER, true);
                throw wrong;
            }
        }
    }
}

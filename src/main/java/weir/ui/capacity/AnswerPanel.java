package weir.ui.capacity;

import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import weir.report.AnsweredReview;
import weir.ui.kit.Nodes;

/** The capacity review's answer in a sentence, above the fields of the question. */
final class AnswerPanel extends VBox {
    private final Label sentence = Nodes.paragraph("", "answer-sentence");
    private final Label reason = Nodes.paragraph("");
    private final Label warnings = Nodes.message("warn", "small");
    private final Label mistake = Nodes.message("bad");
    private final VBox words = new VBox(sentence, reason, warnings);

    AnswerPanel(Node fields) {
        getStyleClass().add("panel");
        words.setId("answer");
        Nodes.setShown(mistake, false);
        getChildren().addAll(words, fields, mistake);
    }

    void show(AnsweredReview answered) {
        words.getStyleClass().setAll("answer", answered.answer().toneWord());
        sentence.setText(answered.answer().sentence());
        reason.setText(answered.answer().reason());
        warnings.setText(String.join(" ", answered.warnings()));
    }

    /** While there is a mistake, the answer is to an earlier question, and fades. Empty for none. */
    void showMistake(String text) {
        mistake.setText(text);
        words.setDisable(!text.isEmpty());
    }
}

package weir.ui.capacity;

import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import weir.report.AnsweredReview;
import weir.ui.kit.Nodes;

/** The number of workers in a sentence, over the fields that change it. */
final class AnswerPanel extends VBox {
    private final Label sentence = Nodes.paragraph("", "answer-sentence");
    private final Label reason = Nodes.paragraph("");
    private final Label warnings = Nodes.paragraph("", "warn", "small");
    private final Label mistake = Nodes.paragraph("", "bad");
    private final VBox words = new VBox(sentence, reason, warnings);

    AnswerPanel(Node fields) {
        getStyleClass().add("panel");
        words.setId("answer");
        Nodes.show(mistake, false);
        getChildren().addAll(words, fields, mistake);
    }

    void show(AnsweredReview findings) {
        words.getStyleClass().setAll("answer", findings.answer().toneWord());
        sentence.setText(findings.answer().sentence());
        reason.setText(findings.answer().reason());
        Nodes.say(warnings, String.join(" ", findings.warnings()));
    }

    /** While there is a mistake, the answer is to an earlier question, and fades. Empty for none. */
    void showMistake(String text) {
        Nodes.say(mistake, text);
        words.setDisable(!text.isEmpty());
    }
}

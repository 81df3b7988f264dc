package weir.ui.breakdown;

import java.util.List;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import weir.ui.kit.Card;
import weir.ui.kit.Nodes;

/** A card of lines that each lead somewhere. They change in place, so that a refresh loses no click. */
final class LinkList extends Card {
    record Line(String text, Runnable open) {}

    private final VBox links = Nodes.vbox("link-list");
    private final Label remark = Nodes.message("muted", "small");

    LinkList(String id, String title) {
        super(title);
        setId(id);
        setBody(Nodes.scrolling(new VBox(4, links, remark)));
    }

    void show(List<Line> lines, String below) {
        while (links.getChildren().size() < lines.size()) {
            Hyperlink link = Nodes.link("", () -> {});
            link.setWrapText(true);
            links.getChildren().add(link);
        }
        links.getChildren().remove(lines.size(), links.getChildren().size());
        for (int index = 0; index < lines.size(); index++) {
            Line line = lines.get(index);
            Hyperlink link = (Hyperlink) links.getChildren().get(index);
            link.setText(line.text());
            link.setOnAction(_ -> line.open().run());
        }
        remark.setText(below);
    }
}

package weir.ui.document;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import weir.jobs.DocumentPage;
import weir.jobs.document.Document;
import weir.model.Format;
import weir.ui.kit.Card;
import weir.ui.kit.Hint;
import weir.ui.kit.Nodes;
import weir.ui.kit.StateBadge;

/** The page map with its legend, and the selected page in words. The selection is a page's number, so it never shifts. */
final class PagesPane extends Card {

    private final PageMap map = new PageMap(this::choose);
    private final HBox legend = new HBox(12);
    private final Label name = Nodes.unshrinkable("", "strong");
    private final Label error = Nodes.label("");
    private final Label cut = Nodes.paragraph("", "warn");
    private final Runnable chosen;
    private @Nullable Document document;
    private @Nullable Integer number;

    PagesPane(Runnable chosen) {
        super("Pages");
        this.chosen = chosen;
        name.setId("page-name");
        Hint.whenTruncated(error);
        legend.setId("page-legend");
        setBody(new VBox(6, new HBox(10, name, error), map, cut));
        explained("Arrow keys move from page to page. N goes to the next failed page, Shift+N to the one before.")
                .beside(legend);
    }

    void show(Document shown) {
        if (number == null && !shown.pages().isEmpty()) {
            number = shown.pagesAreJobs()
                    ? shown.job().page()
                    : shown.firstFailedPage().map(DocumentPage::number).orElse(null);
        }
        document = shown;
        Nodes.setShown(this, !shown.pages().isEmpty());
        legend.getChildren().clear();
        shown.pagesByState()
                .forEach((state, count) ->
                        legend.getChildren().add(new StateBadge(state, Format.count(count) + " " + state.word())));
        cut.setText(
                shown.cut()
                        ? "Only " + Format.counted(shown.pages().size(), "page") + " are shown and counted."
                        : "Its other pages are unknown until its other jobs have been looked for.");
        Nodes.setShown(cut, shown.cut() || !shown.allPagesKnown());
        DocumentPage page = selected();
        name.setText(
                page == null
                        ? Format.counted(shown.pages().size(), "page")
                        : shown.name(page) + ": " + page.stateText().toLowerCase(Locale.ROOT)
                                + (page.attempt() == null || page.attempt() == 0 ? "" : ", attempt " + page.attempt()));
        error.setText(page == null ? "" : page.errorLine());
        Nodes.setTone(error, page != null && page.stopped() ? "bad" : "muted");
        map.setAccessibleText(name.getText() + ". " + error.getText());
        map.show(shown.pages(), page == null ? -1 : shown.pages().indexOf(page));
    }

    @Nullable
    DocumentPage selected() {
        List<DocumentPage> pages = document == null ? List.of() : document.pages();
        return pages.stream()
                .filter(page -> Objects.equals(page.number(), number))
                .findFirst()
                .orElse(null);
    }

    Node map() {
        return map;
    }

    private void choose(int index) {
        if (document != null) {
            number = document.pages().get(index).number();
            show(document);
            chosen.run();
        }
    }
}

package weir.ui.kit;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javafx.scene.control.ListView;
import javafx.scene.control.MultipleSelectionModel;
import javafx.scene.control.Skin;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyEvent;
import org.controlsfx.control.textfield.AutoCompletionBinding;

/**
 * ControlsFX's suggestions under a field, with none picked until the user picks one. Otherwise a quick Enter after
 * "acme-12" would take the "acme-1" that was suggested a key earlier.
 */
public final class SuggestionPopup extends AutoCompletionBinding<String> {
    private final TextField field;

    /** @param suggest is called off the FX thread */
    public SuggestionPopup(TextField field, Function<String, List<String>> suggest) {
        super(field, request -> suggest.apply(request.getUserText()), Nodes.wording(name -> name));
        this.field = field;
        setDelay(60);
        setPrefWidth(300);
        field.textProperty().subscribe((_, _) -> refresh());
        field.focusedProperty().subscribe((_, _) -> dispose());
        getAutoCompletionPopup().addEventFilter(KeyEvent.KEY_PRESSED, this::key);
    }

    /** Asks again for the text in the field. */
    public void refresh() {
        selection().ifPresent(MultipleSelectionModel::clearSelection);
        if (field.isFocused()) {
            setUserInput(field.getText());
        }
    }

    /** The list would swallow the keys that edit and apply the text. */
    private void key(KeyEvent key) {
        boolean picked = selection().filter(model -> !model.isEmpty()).isPresent();
        boolean forField = switch (key.getCode()) {
            case ENTER, TAB -> !picked;
            case HOME, END, LEFT, RIGHT -> true;
            default -> key.isShortcutDown() && !key.getCode().isModifierKey();
        };
        if (forField) {
            key.consume();
            hidePopup();
            field.fireEvent(key.copyFor(field, field));
        }
    }

    private Optional<MultipleSelectionModel<?>> selection() {
        return Optional.<Skin<?>>ofNullable(getAutoCompletionPopup().getSkin())
                .map(skin -> ((ListView<?>) skin.getNode()).getSelectionModel());
    }

    @Override
    protected void showPopup() {
        if (field.isFocused()) {
            getAutoCompletionPopup().show(field);
            ListView<?> list = (ListView<?>) getAutoCompletionPopup().getSkin().getNode();
            list.getSelectionModel().clearSelection();
            list.getFocusModel().focus(-1);
        }
    }

    @Override
    protected void completeUserInput(String name) {
        field.setText(name);
        field.end();
    }

    /** Closes the list. It opens again at the next key. */
    @Override
    public void dispose() {
        hidePopup();
    }
}

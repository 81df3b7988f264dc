package weir.ui.reading;

import javafx.scene.control.ToggleButton;
import javafx.scene.layout.StackPane;
import org.controlsfx.control.SegmentedButton;

/** Two toggle buttons that choose what the actions beside them apply to: the selected part, or the whole. */
public final class ScopeSwitch extends StackPane {
    private final ToggleButton part = new ToggleButton();
    private final ToggleButton whole;
    private final Runnable changed;

    public ScopeSwitch(String wholeName, Runnable changed) {
        this.changed = changed;
        whole = new ToggleButton(wholeName);
        part.setId("scope-part");
        whole.setId("scope-whole");
        part.setOnAction(_ -> chooseWhole(false));
        whole.setOnAction(_ -> chooseWhole(true));
        part.setSelected(true);
        getChildren().add(new SegmentedButton(part, whole));

        setMinWidth(USE_PREF_SIZE);
    }

    public boolean isWhole() {
        return whole.isSelected();
    }

    public void chooseWhole(boolean chosen) {
        whole.setSelected(chosen);
        part.setSelected(!chosen);
        changed.run();
    }

    public void namePart(String name) {
        part.setText(name);
    }
}

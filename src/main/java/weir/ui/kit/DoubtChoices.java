package weir.ui.kit;

import atlantafx.base.theme.Styles;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import weir.model.Answers;
import weir.model.Doubt;

/** The buttons that answer a doubt. Of many choices, the two likeliest get a button and the rest a menu. */
public final class DoubtChoices {
    private static final int MAX_BUTTONS = 4;

    private DoubtChoices() {}

    public static List<ButtonBase> of(Doubt doubt, Consumer<Answers> answer) {
        List<ButtonBase> buttons = new ArrayList<>();
        MenuButton others = Nodes.styled(new MenuButton("Another"), "another");
        doubt.choices().forEach((label, chosen) -> {
            if (doubt.choices().size() <= MAX_BUTTONS || buttons.size() < 2) {
                buttons.add(Nodes.button(label, () -> answer.accept(chosen), Styles.SMALL));
            } else {
                MenuItem item = new MenuItem(label);
                item.setOnAction(_ -> answer.accept(chosen));
                others.getItems().add(item);
            }
        });
        if (!others.getItems().isEmpty()) {
            buttons.add(others);
        }
        buttons.forEach(button -> button.setAccessibleHelp(doubt.sentence()));
        return buttons;
    }
}

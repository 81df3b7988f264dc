package weir.ui.action;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextInputControl;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import weir.action.ActionKind;
import weir.action.Rules;
import weir.action.Skip;
import weir.action.Standing;
import weir.action.Target;
import weir.ui.kit.Context;
import weir.ui.kit.Parts;

/** Retry, Requeue and Cancel for whatever is selected. One that does not apply stays, disabled, with the reason. */
public final class ActionBar extends HBox {
    private record Choice(Button button, Tooltip tooltip, KeyCombination shortcut) {}

    private final Context context;
    private final ActionDesk desk;
    private final Map<ActionKind, Choice> choices = new EnumMap<>(ActionKind.class);
    private final Label why = Parts.label("", "muted", "small");
    private final Tooltip wholeWhy = Parts.tooltip("");
    private @Nullable Target target;
    private List<Standing> standings = List.of();
    private Runnable onChanged = () -> {};

    public ActionBar(Context context) {
        super(6);
        this.context = context;
        desk = ActionDesk.of(context);
        setAlignment(Pos.CENTER_LEFT);
        add(ActionKind.RETRY, Feather.ROTATE_CW, "Shortcut+R");
        add(ActionKind.REQUEUE, Feather.SKIP_BACK, "Shortcut+Shift+R");
        add(ActionKind.CANCEL, Feather.X_CIRCLE, "Shortcut+Delete");
        why.setId("action-why");
        why.setMinWidth(0);
        // Two lines fit beside the buttons.
        why.setWrapText(true);
        why.setPrefHeight(32);
        why.setTooltip(wholeWhy);
        getChildren().add(why);
        // Listens only while on show, so that the desk does not keep a discarded bar alive.
        ObservableValue<Boolean> onShow = sceneProperty().map(_ -> true).orElse(false);
        desk.hindrance().when(onShow).subscribe(_ -> refresh());
    }

    /**
     * Aims the buttons.
     *
     * @param newTarget null if nothing is selected
     * @param rows how the target's rows stand; none if that is not known, as for a filter
     */
    public void setTarget(@Nullable Target newTarget, Collection<Standing> rows) {
        target = newTarget;
        standings = rows.stream().distinct().toList();
        refresh();
    }

    /** Runs on the FX thread after rows have changed. */
    public void setOnChanged(Runnable callback) {
        onChanged = callback;
    }

    /** Makes the shortcuts work while the focus is within that node. Of nested scopes, the innermost wins. */
    public void installShortcuts(Node scope) {
        scope.addEventHandler(KeyEvent.KEY_PRESSED, key -> {
            boolean editsText = key.getCode() == KeyCode.DELETE && key.getTarget() instanceof TextInputControl;
            choices.forEach((kind, choice) -> {
                if (choice.shortcut().match(key) && !editsText) {
                    key.consume();
                    start(kind);
                }
            });
        });
    }

    /** As a click on the button. If that is disabled, says why. */
    public void start(ActionKind kind) {
        String against = against(kind);
        if (target != null && against.isEmpty()) {
            start(kind, target);
        } else {
            context.notices().warning(kind.title() + " does not apply", against);
        }
    }

    public void start(ActionKind kind, Target other) {
        String hindrance =
                Objects.requireNonNullElse(refusal(kind), desk.hindrance().getValue());
        if (!hindrance.isEmpty()) {
            context.notices().warning(kind.title() + " is not possible", hindrance);
            return;
        }
        ZoneId zone = context.zone().getValue();
        desk.open(
                getScene().getWindow(),
                kind.title(),
                progress -> desk.actions().preview(kind, other, zone, progress),
                () -> onChanged.run());
    }

    private void add(ActionKind kind, Feather icon, String shortcut) {
        Button button = Parts.button(kind.title(), () -> start(kind));
        button.setId("action-" + kind.word());
        button.setGraphic(Parts.icon(icon));
        // A disabled button gets no mouse events, so its tooltip hangs on a holder.
        StackPane holder = new StackPane(button);
        Tooltip tooltip = Parts.tooltip("");
        Tooltip.install(holder, tooltip);
        choices.put(kind, new Choice(button, tooltip, KeyCombination.valueOf(shortcut)));
        getChildren().add(holder);
    }

    private void refresh() {
        choices.forEach((kind, choice) -> {
            String against = against(kind);
            String help =
                    against.isEmpty() ? effect(kind) + " (" + choice.shortcut().getDisplayText() + ")" : against;
            choice.button().setDisable(!against.isEmpty());
            choice.button().setAccessibleHelp(help);
            choice.tooltip().setText(help);
        });
        String common = againstAll();
        why.setText(common.isEmpty() ? skipWords() : common);
        wholeWhy.setText(why.getText());
    }

    /** Such as "No retry or requeue: live lease". */
    private String skipWords() {
        Map<String, List<String>> kinds = new LinkedHashMap<>();
        for (ActionKind kind : ActionKind.values()) {
            Skip skip = skip(kind);
            String word = refusal(kind) != null ? "not in this queue" : skip == null ? null : skip.word();
            if (word != null) {
                kinds.computeIfAbsent(word, _ -> new ArrayList<>()).add(kind.word());
            }
        }
        return kinds.entrySet().stream()
                .map(each -> "No "
                        + (each.getValue().size() == choices.size() ? "action" : String.join(" or ", each.getValue()))
                        + ": " + each.getKey())
                .collect(Collectors.joining(". "));
    }

    private String against(ActionKind kind) {
        String common = againstAll();
        Skip skip = skip(kind);
        return Objects.requireNonNullElse(
                refusal(kind), !common.isEmpty() || skip == null ? common : skip.explanation());
    }

    private @Nullable String refusal(ActionKind kind) {
        return new Rules(context.attachment().queue()).refusal(kind);
    }

    private String againstAll() {
        String hindrance = desk.hindrance().getValue();
        return hindrance.isEmpty() && target == null ? "Select a job to act on." : hindrance;
    }

    /** Null if the action applies to any of the rows. */
    private @Nullable Skip skip(ActionKind kind) {
        Rules rules = new Rules(context.attachment().queue());
        List<Skip> skips = standings.stream()
                .<@Nullable Skip>map(standing -> rules.against(kind, standing))
                .filter(Objects::nonNull)
                .toList();
        return skips.isEmpty() || skips.size() < standings.size() ? null : skips.getFirst();
    }

    private static String effect(ActionKind kind) {
        return switch (kind) {
            case RETRY -> "Queue it again. Only failed pages are reset, and finished pages are not redone.";
            case REQUEUE -> "Queue it again from the start, finished pages included.";
            case CANCEL -> "Cancel it, so that no worker runs it.";
        };
    }
}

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
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import weir.action.journal.SkipReason;
import weir.action.rules.ActionRules;
import weir.action.rules.ActionTarget;
import weir.action.rules.ActionType;
import weir.action.rules.JobStatus;
import weir.ui.kit.Hint;
import weir.ui.kit.Nodes;
import weir.ui.kit.QueueContext;

/** Retry, Requeue and Cancel for whatever is selected. One that does not apply stays, disabled, with the reason. */
public final class ActionBar extends HBox {
    private record Choice(Button button, KeyCombination shortcut) {}

    private static final String NO_SELECTION = "Select a job to act on.";

    private final QueueContext context;
    private final ActionCoordinator desk;
    private final Map<ActionType, Choice> choices = new EnumMap<>(ActionType.class);
    private final Label why = Nodes.label("", "muted", "small");
    private final ActionRules rules;
    private @Nullable ActionTarget target;
    private String whyNoTarget = NO_SELECTION;
    private List<JobStatus> standings = List.of();

    /** @param acted runs when any action on this queue has ended, so that its owner can read the rows again */
    public ActionBar(QueueContext context, Runnable acted) {
        super(6);
        this.context = context;
        desk = ActionCoordinator.of(context);
        rules = new ActionRules(context.connection().queue());
        setAlignment(Pos.CENTER_LEFT);
        add(ActionType.RETRY, Feather.ROTATE_CW, "Shortcut+R");
        add(ActionType.REQUEUE, Feather.SKIP_BACK, "Shortcut+Shift+R");
        add(ActionType.CANCEL, Feather.X_CIRCLE, "Shortcut+Delete");
        why.setId("action-why");
        why.setMinWidth(0);
        // Two lines fit beside the buttons.
        why.setWrapText(true);
        why.setPrefHeight(32);
        Hint.whenCut(why);
        getChildren().add(why);
        Nodes.whileShown(this, desk.hindrance()).subscribe(_ -> refresh());
        Nodes.whileShown(this, desk.ended()).subscribe((_, _) -> acted.run());
    }

    /**
     * Aims the buttons.
     *
     * @param newTarget null if nothing is selected
     * @param rows how the target's rows stand; none if that is not known, as for a filter
     */
    public void setTarget(@Nullable ActionTarget newTarget, Collection<JobStatus> rows) {
        target = newTarget;
        whyNoTarget = NO_SELECTION;
        standings = rows.stream().distinct().toList();
        refresh();
    }

    /** Disables the buttons until they are aimed again. */
    public void withhold(String reason) {
        setTarget(null, List.of());
        whyNoTarget = reason;
        refresh();
    }

    /** An item for each button, which has the same target and is disabled with it. */
    public List<MenuItem> menuItems() {
        List<MenuItem> items = new ArrayList<>();
        choices.forEach((kind, choice) -> {
            MenuItem item = new MenuItem(kind.title() + "…");
            item.setOnAction(_ -> start(kind));
            item.disableProperty().bind(choice.button().disableProperty());
            items.add(item);
        });
        return items;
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
    public void start(ActionType kind) {
        String against = against(kind);
        if (target != null && against.isEmpty()) {
            start(kind, target);
        } else {
            desk.refuse(getScene().getWindow(), kind.title(), against);
        }
    }

    public void start(ActionType kind, ActionTarget other) {
        String refusal = rules.refusal(kind);
        ZoneId zone = context.zone().getValue();
        if (refusal == null) {
            desk.open(
                    getScene().getWindow(),
                    kind.title(),
                    progress -> desk.actions().preview(kind, other, zone, progress));
        } else {
            desk.refuse(getScene().getWindow(), kind.title(), refusal);
        }
    }

    private void add(ActionType kind, Feather icon, String shortcut) {
        Button button = Nodes.button(kind.title(), () -> start(kind));
        button.setId("action-" + kind.word());
        button.setGraphic(Nodes.icon(icon));
        choices.put(kind, new Choice(button, KeyCombination.valueOf(shortcut)));
        // A disabled button gets no mouse events, so its tooltip hangs on a holder.
        getChildren().add(new StackPane(button));
    }

    private void refresh() {
        choices.forEach((kind, choice) -> {
            String against = against(kind);
            String help =
                    against.isEmpty() ? effect(kind) + " (" + choice.shortcut().getDisplayText() + ")" : against;
            choice.button().setDisable(!against.isEmpty());
            choice.button().setAccessibleHelp(help);
            Hint.set(choice.button().getParent(), help);
        });
        String common = againstAll();
        why.setText(common.isEmpty() ? skipWords() : common);
    }

    /** Such as "No retry or requeue: a worker holds it". */
    private String skipWords() {
        Map<String, List<String>> kinds = new LinkedHashMap<>();
        for (ActionType kind : ActionType.values()) {
            SkipReason skip = skip(kind);
            String word = rules.refusal(kind) != null ? "not in this queue" : skip == null ? null : words(skip);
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

    /** Why one job cannot be retried is what support has to tell the customer, so that gets a whole sentence. */
    private String words(SkipReason skip) {
        boolean oneJob = target instanceof ActionTarget.Pages
                || (target instanceof ActionTarget.Jobs jobs && jobs.keys().size() == 1);
        String sentence = skip.explanation();
        return oneJob && skip == skip(ActionType.RETRY)
                ? Character.toLowerCase(sentence.charAt(0)) + sentence.substring(1, sentence.length() - 1)
                : skip.word();
    }

    private String against(ActionType kind) {
        String common = againstAll();
        SkipReason skip = skip(kind);
        return Objects.requireNonNullElse(
                rules.refusal(kind), !common.isEmpty() || skip == null ? common : skip.explanation());
    }

    private String againstAll() {
        String hindrance = desk.hindrance().getValue();
        return hindrance.isEmpty() && target == null ? whyNoTarget : hindrance;
    }

    /** Null if the action applies to any of the rows. */
    private @Nullable SkipReason skip(ActionType kind) {
        List<SkipReason> skips = standings.stream()
                .<@Nullable SkipReason>map(standing -> rules.against(kind, standing))
                .filter(Objects::nonNull)
                .toList();
        return skips.isEmpty() || skips.size() < standings.size() ? null : skips.getFirst();
    }

    private static String effect(ActionType kind) {
        return switch (kind) {
            case RETRY -> "Queue it again. Only failed pages are reset, and finished pages are not redone.";
            case REQUEUE -> "Queue it again from the start, finished pages included.";
            case CANCEL -> "Cancel it, so that no worker runs it.";
        };
    }
}

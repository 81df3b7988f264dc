package weir.ui.action;

import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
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
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;
import weir.action.LibraryCommands;
import weir.action.journal.SkipReason;
import weir.action.rules.ActionRules;
import weir.action.rules.ActionTarget;
import weir.action.rules.ActionType;
import weir.action.rules.JobStatus;
import weir.ui.kit.Hint;
import weir.ui.kit.Nodes;
import weir.ui.kit.QueueContext;

/**
 * A button for each {@link ActionType}, acting on whatever is selected. One that does not apply is disabled, with the
 * reason.
 */
public final class ActionBar extends HBox {

    private static final String NO_SELECTION = "Select a job to act on.";
    private static final String GIVES_COMMAND = "Show the library's own command for these jobs, ready to copy.";
    private static final String ONLY_COMMANDS = "Weir only reads here. The buttons give the library's own command.";

    private final QueueContext context;
    private final Map<ActionType, Button> buttons = new EnumMap<>(ActionType.class);
    private final Label why = Nodes.label("", "muted", "small");
    private @Nullable ActionTarget target;
    private String whyNoTarget = NO_SELECTION;
    private List<JobStatus> statuses = List.of();

    /** @param acted runs when any action on this queue has ended, so that its owner can read the rows again */
    public ActionBar(QueueContext context, Runnable acted) {
        super(6);
        this.context = context;
        setAlignment(Pos.CENTER_LEFT);
        for (ActionType type : ActionType.values()) {
            addButton(type);
        }
        why.setId("action-why");
        why.setMinWidth(0);
        // Two lines fit beside the buttons.
        why.setWrapText(true);
        why.setPrefHeight(32);
        Hint.whenTruncated(why);
        getChildren().add(why);
        Nodes.whileShown(this, context.actions().whyUnavailable()).subscribe(_ -> refresh());
        Nodes.whileShown(this, context.actions().ended()).subscribe((_, _) -> acted.run());
    }

    /**
     * Sets what the buttons act on.
     *
     * @param newTarget null if nothing is selected
     * @param rows the statuses of the target's rows; none if that is not known, as for a filter
     */
    public void setTarget(@Nullable ActionTarget newTarget, Collection<JobStatus> rows) {
        target = newTarget;
        whyNoTarget = NO_SELECTION;
        statuses = rows.stream().distinct().toList();
        refresh();
    }

    /** Disables the buttons until they are given a target again. */
    public void disableBecause(String reason) {
        setTarget(null, List.of());
        whyNoTarget = reason;
        refresh();
    }

    /** An item for each button, which has the same target and is disabled with it. */
    public List<MenuItem> menuItems() {
        List<MenuItem> items = new ArrayList<>();
        buttons.forEach((type, button) -> {
            MenuItem item = Nodes.menuItem(type.title() + "…", () -> start(type));
            item.disableProperty().bind(button.disableProperty());
            item.visibleProperty().bind(button.getParent().visibleProperty());
            items.add(item);
        });
        return items;
    }

    /** Makes the shortcuts work while the focus is within that node. Of nested scopes, the innermost wins. */
    public void installShortcuts(Node scope) {
        scope.addEventHandler(KeyEvent.KEY_PRESSED, key -> {
            boolean editsText = key.getCode() == KeyCode.DELETE && key.getTarget() instanceof TextInputControl;
            buttons.keySet().forEach(type -> {
                if (ActionStyle.of(type).shortcut().match(key) && !editsText) {
                    key.consume();
                    start(type);
                }
            });
        });
    }

    /** As a click on the button. If that is disabled, says why. */
    public void start(ActionType type) {
        ActionLauncher launcher = ActionLauncher.from(context, this);
        String whyDisabled = whyDisabled(type);
        if (target != null && whyDisabled.isEmpty() && commands().offers(type)) {
            new CommandDialog(context, launcher.owner(), type).open(target);
        } else if (target != null && whyDisabled.isEmpty()) {
            launcher.start(type, target);
        } else {
            launcher.refuse(type.title(), whyDisabled);
        }
    }

    private void addButton(ActionType type) {
        Button button = Nodes.button(type.title(), () -> start(type));
        button.setId("action-" + type.word());
        button.setGraphic(Nodes.icon(ActionStyle.of(type).icon()));
        buttons.put(type, button);
        // A disabled button gets no mouse events, so its tooltip hangs on a holder.
        getChildren().add(new StackPane(button));
    }

    private void refresh() {
        buttons.forEach((type, button) -> {
            String whyDisabled = whyDisabled(type);
            String help = whyDisabled.isEmpty()
                    ? (commands().offers(type) ? GIVES_COMMAND : type.buttonHelp()) + " ("
                            + ActionStyle.of(type).shortcut().getDisplayText() + ")"
                    : whyDisabled;
            button.setDisable(!whyDisabled.isEmpty());
            button.setAccessibleHelp(help);
            Nodes.setShown(button.getParent(), isOffered(type));
            Hint.set(button.getParent(), help);
        });
        String common = whyAllDisabled();
        boolean onlyCommands =
                rules().refusal() != null && buttons.keySet().stream().anyMatch(commands()::offers);
        why.setText(onlyCommands ? ONLY_COMMANDS : common.isEmpty() ? describeSkips() : common);
    }

    /** Many tables have no ready time or priority, and two buttons that never work would only crowd the others. */
    private boolean isOffered(ActionType type) {
        return !type.move().places() || rules().refusal(type) == null;
    }

    /** Such as "Cannot retry or cancel: a worker holds it". The buttons for waiting jobs explain themselves. */
    private String describeSkips() {
        Map<String, List<String>> typesByReason = new LinkedHashMap<>();
        List<ActionType> types =
                buttons.keySet().stream().filter(type -> !type.move().places()).toList();
        for (ActionType type : types) {
            SkipReason skip = commonSkip(type);
            boolean refused = rules().refusal(type) != null && !commands().offers(type);
            if (refused || skip != null) {
                String word = skip == null || refused ? "not in this queue" : describe(skip);
                typesByReason
                        .computeIfAbsent(word, _ -> new ArrayList<>())
                        .add(type.title().toLowerCase(Locale.ROOT));
            }
        }
        return typesByReason.entrySet().stream()
                .map(each -> "Cannot "
                        + (each.getValue().size() == types.size() ? "act" : String.join(" or ", each.getValue()))
                        + ": " + each.getKey())
                .collect(Collectors.joining(". "));
    }

    /** Why one job cannot be retried is what support has to tell the customer, so that gets a whole sentence. */
    private String describe(SkipReason skip) {
        boolean oneJob = target instanceof ActionTarget.Pages
                || (target instanceof ActionTarget.Jobs jobs && jobs.keys().size() == 1);
        String sentence = skip.explanation();
        return oneJob && skip == commonSkip(ActionType.RETRY)
                ? Character.toLowerCase(sentence.charAt(0)) + sentence.substring(1, sentence.length() - 1)
                : skip.word();
    }

    private String whyDisabled(ActionType type) {
        if (commands().offers(type)) {
            return target == null
                    ? whyNoTarget
                    : commands()
                            .whyNotFor(
                                    type,
                                    statuses.stream().map(JobStatus::state).toList())
                            .orElse("");
        }
        String common = whyAllDisabled();
        SkipReason skip = commonSkip(type);
        return Objects.requireNonNullElse(
                rules().refusal(type), !common.isEmpty() || skip == null ? common : skip.explanation());
    }

    private String whyAllDisabled() {
        String whyUnavailable = context.actions().whyUnavailable().getValue();
        return whyUnavailable.isEmpty() && target == null ? whyNoTarget : whyUnavailable;
    }

    /** Why the action would skip every row; null if it applies to any of them. */
    private @Nullable SkipReason commonSkip(ActionType type) {
        List<SkipReason> skips = statuses.stream()
                .<@Nullable SkipReason>map(status -> rules().against(type, status))
                .filter(Objects::nonNull)
                .toList();
        return skips.isEmpty() || skips.size() < statuses.size() ? null : skips.getFirst();
    }

    private LibraryCommands commands() {
        return context.service().libraryCommands();
    }

    private ActionRules rules() {
        return context.service().actions().rules();
    }
}

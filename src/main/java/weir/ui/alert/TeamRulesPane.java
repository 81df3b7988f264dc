package weir.ui.alert;

import java.time.Duration;
import java.util.List;
import java.util.Objects;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;
import weir.alert.AlertRule;
import weir.alert.SharedAlerts;
import weir.alert.TeamRules;
import weir.model.Durations;
import weir.model.Format;
import weir.ui.kit.Nodes;

/** What the {@link RulesDialog} adds for a queue that a team has: the target, and whose rules these are. */
final class TeamRulesPane extends HBox {
    private final SharedAlerts shared;
    private final List<AlertRule> shownRules;
    private final @Nullable Duration shownTarget;
    private final String shownText;
    private final TextField target = new TextField();

    TeamRulesPane(SharedAlerts shared, List<AlertRule> shownRules) {
        this.shared = shared;
        this.shownRules = shownRules;
        TeamRules set = shared.rules();
        shownTarget = set == null ? null : set.target();
        target.setId("team-target");
        target.setPrefColumnCount(5);
        target.setPromptText("each own");
        shownText = shownTarget == null ? "" : Format.duration((double) shownTarget.toSeconds());
        target.setText(shownText);
        Label name = Nodes.unshrinkable("The team's target", "strong");
        name.setLabelFor(target);
        String whose = set == null
                ? "The team has set no rules, so each recorder uses its own."
                : "These rules are the team's.";
        getStyleClass().addAll("alert-line", "team-rules");
        getChildren()
                .addAll(
                        name,
                        target,
                        Nodes.label(whose + " A maintainer's change holds for everyone.", "muted", "small"));
    }

    /** Reads the fields now. The work blocks, and does nothing if neither rules nor target were changed. */
    Runnable publishing(List<AlertRule> rules) {
        String text = target.getText().strip();
        // The field shows a rounded target, which must not replace the exact one.
        Duration typed = text.equals(shownText) ? shownTarget : parse(text);
        return rules.equals(shownRules) && Objects.equals(typed, shownTarget)
                ? () -> {}
                : () -> shared.publish(TeamRules.of(rules, typed));
    }

    private static @Nullable Duration parse(String text) {
        return text.isEmpty() ? null : text.equals("0") ? Duration.ZERO : Durations.parse(text);
    }
}

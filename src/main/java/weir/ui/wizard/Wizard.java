package weir.ui.wizard;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import javafx.animation.PauseTransition;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.stage.Modality;
import javafx.stage.Stage;
import javafx.stage.Window;
import javafx.util.Duration;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;
import weir.db.saved.Profile;
import weir.mapping.detect.Answers;
import weir.mapping.detect.Doubt;
import weir.mapping.detect.sample.TableOutline;
import weir.store.AppFolders;
import weir.ui.kit.Background;
import weir.ui.kit.ErrorMessage;
import weir.ui.kit.Nodes;
import weir.ui.kit.Placeholder;
import weir.ui.kit.Theme;

/** Lets the user choose a table, correct the mapping that is proposed for it, and save that. */
public final class Wizard {
    private static final Duration REFRESH = Duration.seconds(3);

    private final Stage stage = new Stage();
    private final Background background = new Background();
    private final BorderPane root = Nodes.styled(new BorderPane(), "wizard");
    private final MappingDrafter drafting;
    private final Consumer<Profile> mapped;
    private final ProposalForm form = new ProposalForm(this::answer);
    private final EvidencePane evidence = new EvidencePane();
    private final VBox questions = Nodes.styled(new VBox(), "questions");
    private final Label problem = Nodes.paragraph("", "bad");
    private final TextField file = new TextField();
    private final CheckBox actions = new CheckBox("Enable actions");
    private final Button save = Nodes.button("Save and open", this::save, Styles.ACCENT);
    private final PauseTransition refresh = new PauseTransition(REFRESH);
    private Answers answers = Answers.NONE;
    private @Nullable TableOutline table;
    private MappingDrafter.@Nullable Draft draft;
    private Subscription proposing = Subscription.EMPTY;
    private Subscription glancing = Subscription.EMPTY;

    private Wizard(AppFolders home, Profile profile, Supplier<Profile> login, Consumer<Profile> mapped) {
        this.drafting = new MappingDrafter(home, profile, login);
        this.mapped = mapped;
    }

    /**
     * Opens the wizard over a window.
     *
     * @param login the profile with its password; asked for off the FX thread
     * @param mapped gets the profile with its new mapping file, unless the user gives up
     */
    public static void open(
            Window owner, AppFolders home, Profile profile, Supplier<Profile> login, Consumer<Profile> mapped) {
        new Wizard(home, profile, login, mapped).show(owner, profile);
    }

    private void show(Window owner, Profile profile) {
        Scene scene = new Scene(root, Math.max(1060, owner.getWidth() - 60), Math.max(640, owner.getHeight() - 80));
        Theme.dress(scene);
        Nodes.addStylesheet(root, Wizard.class, "wizard.css");
        stage.initOwner(owner);
        stage.initModality(Modality.WINDOW_MODAL);
        stage.setTitle("Map a queue in " + profile.name());
        stage.setScene(scene);
        stage.setOnHidden(_ -> {
            refresh.stop();
            Thread.ofVirtual().start(() -> {
                background.close();
                drafting.close();
            });
        });
        // JavaFX would centre it on the primary screen, which may not be the one that the window is on.
        stage.setX(owner.getX() + Math.max(0, owner.getWidth() - scene.getWidth()) / 2);
        stage.setY(owner.getY() + 24);
        refresh.setOnFinished(_ -> glance());
        stage.show();
        survey();
    }

    private void survey() {
        root.setCenter(Placeholder.loading("Reading the catalog…").withButton("Cancel", stage::close));
        background.run(
                drafting::start,
                this::layOut,
                failure -> root.setCenter(Placeholder.error("Cannot read the tables", failure.sentence())
                        .withButton("Try again", this::survey)
                        .withButton("Cancel", stage::close)));
    }

    private void layOut(MappingDrafter.Start start) {
        ScrollPane scroll = new ScrollPane(form);
        scroll.setFitToWidth(true);
        VBox middle = Nodes.styled(new VBox(questions, scroll), "proposal");
        VBox.setVgrow(scroll, Priority.ALWAYS);
        HBox.setHgrow(middle, Priority.ALWAYS);
        HBox.setHgrow(evidence, Priority.ALWAYS);
        TableList tables = new TableList(start.ranking(), chosen -> {
            table = chosen;
            draft = null;
            answers = chosen.equals(start.table()) ? start.answers() : Answers.NONE;
            form.clear();
            evidence.clear();
            questions.getChildren().clear();
            propose(answers);
        });
        root.setCenter(Nodes.styled(new HBox(tables, middle, evidence), "columns"));
        root.setBottom(footer(start.remark()));
        tables.select(start.table());
    }

    private VBox footer(String remark) {
        Button cancel = Nodes.button("Cancel", stage::close);
        cancel.setCancelButton(true);
        save.setDefaultButton(true);
        save.setId("save-mapping");
        file.setId("mapping-file");
        file.setAccessibleText("The mapping file");
        HBox.setHgrow(file, Priority.ALWAYS);
        actions.setId("enable-actions");
        actions.selectedProperty().subscribe((_, enabled) -> {
            if (enabled) {
                evidence.showSql();
            }
        });
        Label note = Nodes.paragraph("", "warn");
        Nodes.say(note, remark);
        HBox buttons = Nodes.row(8, Nodes.label("Save as"), file, new Spacer(12), actions, cancel, save);
        return Nodes.styled(new VBox(note, problem, buttons), "footer");
    }

    private void answer(UnaryOperator<Answers> change) {
        propose(change.apply(answers));
    }

    /** What was approved is the SQL that was shown, so any change takes the approval back. */
    private void propose(Answers wanted) {
        TableOutline chosen = Objects.requireNonNull(table);
        Answers before = answers;
        answers = wanted;
        proposing.unsubscribe();
        glancing.unsubscribe();
        save.setDisable(true);
        actions.setSelected(false);
        actions.setDisable(true);
        proposing = background.run(() -> drafting.draft(chosen, wanted), this::showDraft, failure -> {
            answers = before;
            if (draft != null) {
                showDraft(draft);
            }
            say(failure);
        });
    }

    private void showDraft(MappingDrafter.Draft made) {
        if (draft == null) {
            file.setText(made.file().toString());
        }
        draft = made;
        Nodes.say(problem, "");
        boolean confirming = questions.isFocusWithin();
        form.show(made.proposal());
        ask(made.proposal().doubts());
        evidence.showActions(made.sql());
        save.setDisable(made.proposal().mapping() == null);
        actions.setDisable(!made.proposal().doubts().isEmpty());
        if (confirming) {
            // The button that had the keyboard is gone, so it moves on to whatever is left to do.
            // Not to an answer that allows writes, which one more press of the key would give unread.
            Optional.ofNullable(questions.lookup(".open .button"))
                    .or(form::firstUnsure)
                    .orElse(save)
                    .requestFocus();
        }
        glance();
    }

    private void ask(List<Doubt> doubts) {
        questions.getChildren().clear();
        for (Doubt doubt : doubts) {
            Label sentence = Nodes.paragraph((doubt.stopsReading() ? "" : "Actions stay off. ") + doubt.sentence());
            VBox row = Nodes.styled(new VBox(sentence), "question", doubt.stopsReading() ? "open" : "aside");
            FlowPane choices = new FlowPane(6, 6);
            doubt.choices().forEach((label, chosen) -> {
                Button choice = Nodes.button(label, () -> propose(answers.and(chosen)), Styles.SMALL);
                choice.setMnemonicParsing(false);
                choice.setAccessibleHelp(doubt.sentence());
                choices.getChildren().add(choice);
            });
            if (!doubt.choices().isEmpty()) {
                row.getChildren().add(choices);
            }
            questions.getChildren().add(row);
        }
        Nodes.show(questions, !doubts.isEmpty());
    }

    private void glance() {
        MappingDrafter.Draft shown = draft;
        Answers given = answers;
        if (shown != null) {
            glancing.unsubscribe();
            glancing = background.run(
                    () -> drafting.glance(shown.proposal(), given),
                    glance -> {
                        form.count(glance);
                        evidence.showRows(shown.proposal(), glance.sample());
                        refresh.playFromStart();
                    },
                    failure -> {
                        form.forgetCounts();
                        say(failure);
                        refresh.playFromStart();
                    });
        }
    }

    private void save() {
        MappingDrafter.Draft shown = Objects.requireNonNull(draft);
        String path = file.getText().strip();
        boolean enabled = actions.isSelected();
        save.setDisable(true);
        background.run(
                () -> drafting.save(shown.proposal().forFile(), path, enabled),
                profile -> {
                    stage.close();
                    mapped.accept(profile);
                },
                failure -> {
                    save.setDisable(false);
                    say(failure);
                });
    }

    private void say(ErrorMessage failure) {
        Nodes.say(problem, failure.sentence());
    }
}

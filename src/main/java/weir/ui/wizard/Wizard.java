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
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.stage.Modality;
import javafx.stage.Stage;
import javafx.stage.Window;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;
import weir.db.catalog.Relation;
import weir.db.saved.Profile;
import weir.model.Answers;
import weir.model.Doubt;
import weir.service.MappingDrafter;
import weir.store.AppFolders;
import weir.ui.kit.Background;
import weir.ui.kit.Delays;
import weir.ui.kit.DoubtChoices;
import weir.ui.kit.ErrorMessage;
import weir.ui.kit.Nodes;
import weir.ui.kit.Placeholder;
import weir.ui.kit.Theme;

/** Lets the user choose a table, correct the mapping that is proposed for it, and save that. */
public final class Wizard {
    private static final int REFRESH_MILLIS = 3_000;

    private final Stage stage = new Stage();
    private final Background background = new Background();
    private final BorderPane root = Nodes.styled(new BorderPane(), "wizard");
    private final MappingDrafter drafter;
    private final Consumer<Profile> mapped;
    private final ProposalForm form = new ProposalForm(this::answer);
    private final EvidencePane evidence = new EvidencePane();
    private final VBox questions = Nodes.vbox("questions");
    private final Label problem = Nodes.message("bad");
    private final Label kept = Nodes.message("muted");
    private final TextField file = new TextField();
    private final CheckBox actions = new CheckBox("Enable actions");
    private final Button save = Nodes.button("Save and open", this::save, Styles.ACCENT);
    private final PauseTransition refresh = Delays.timer(REFRESH_MILLIS, this::sample);
    private Answers answers = Answers.NONE;
    private @Nullable Relation table;
    private MappingDrafter.@Nullable Draft draft;
    private Subscription proposing = Subscription.EMPTY;
    private Subscription sampling = Subscription.EMPTY;

    private Wizard(AppFolders home, Profile profile, Supplier<Profile> login, Consumer<Profile> mapped) {
        this.drafter = new MappingDrafter(home, profile, login);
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
        Theme.addStylesheet(scene);
        // A list or a choice with the focus would swallow the key. An open choice gets it first, and closes.
        scene.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.ESCAPE) {
                stage.close();
            }
        });
        Nodes.addStylesheet(root, Wizard.class, "wizard.css");
        stage.initOwner(owner);
        stage.initModality(Modality.WINDOW_MODAL);
        stage.setTitle("Map a queue in " + profile.name());
        stage.setScene(scene);
        stage.setOnHidden(_ -> {
            refresh.stop();
            Thread.ofVirtual().start(() -> {
                background.close();
                drafter.close();
            });
        });
        // JavaFX would centre it on the primary screen, which may not be the one that the window is on.
        stage.setX(owner.getX() + Math.max(0, owner.getWidth() - scene.getWidth()) / 2);
        stage.setY(owner.getY() + 24);
        stage.show();
        readTables();
    }

    private void readTables() {
        root.setCenter(Placeholder.loading("Reading the catalog…").withButton("Cancel", stage::close));
        background.run(
                drafter::start,
                this::layOut,
                failure -> root.setCenter(Placeholder.error("Cannot read the tables", failure.sentence())
                        .withButton("Try again", this::readTables)
                        .withButton("Cancel", stage::close)));
    }

    private void layOut(MappingDrafter.Start start) {
        ScrollPane scroll = Nodes.scrolling(form);
        VBox middle = Nodes.vbox("proposal", questions, Nodes.growing(scroll));
        TableList tables = new TableList(start.ranking(), chosen -> {
            table = chosen;
            draft = null;
            answers = chosen.equals(start.table()) ? start.answers() : Answers.NONE;
            form.clear();
            evidence.clear();
            questions.getChildren().clear();
            propose(answers);
        });
        root.setCenter(Nodes.hbox("columns", tables, Nodes.growing(middle), Nodes.growing(evidence)));
        root.setBottom(footer(start.remark()));
        tables.select(start.table());
    }

    private VBox footer(String remark) {
        Button cancel = Nodes.button("Cancel", stage::close);

        save.setDefaultButton(true);
        save.setId("save-mapping");
        file.setId("mapping-file");
        file.setAccessibleText("The mapping file");
        actions.setId("enable-actions");
        actions.selectedProperty().subscribe((_, enabled) -> {
            if (enabled) {
                evidence.showSql();
            }
        });
        Label note = Nodes.message("warn");
        note.setText(remark);
        HBox buttons = Nodes.row(8, Nodes.label("Save as"), Nodes.growing(file), new Spacer(12), actions, cancel, save);
        return Nodes.vbox("footer", note, kept, problem, buttons);
    }

    private void answer(UnaryOperator<Answers> change) {
        propose(change.apply(answers));
    }

    /** Any change unticks "Enable actions", since the user approved the SQL that was shown before it. */
    private void propose(Answers wanted) {
        Relation chosen = Objects.requireNonNull(table);
        Answers before = answers;
        answers = wanted;
        proposing.unsubscribe();
        sampling.unsubscribe();
        save.setDisable(true);
        actions.setSelected(false);
        actions.setDisable(true);
        proposing = background.run(() -> drafter.draft(chosen, wanted), this::showDraft, failure -> {
            answers = before;
            if (draft != null) {
                showDraft(draft);
            }
            showFailure(failure);
        });
    }

    private void showDraft(MappingDrafter.Draft proposed) {
        if (draft == null) {
            file.setText(proposed.file().toString());
        }
        draft = proposed;
        problem.setText("");
        boolean confirming = questions.isFocusWithin();
        form.show(proposed.proposal(), proposed.payloadKeys(), proposed.kept());
        kept.setText(
                proposed.kept().isEmpty()
                        ? ""
                        : "Kept as the present file has them: " + String.join(", ", proposed.kept()) + ".");
        showQuestions(proposed.proposal().doubts());
        evidence.showActions(proposed.sql());
        save.setDisable(!proposed.proposal().canBeSaved());
        actions.setDisable(!proposed.proposal().allowsActions());
        if (confirming) {
            // The focused button is gone, so the focus moves to what is left to do. It skips answers that allow writes,
            // which one more key press would give unread.
            Optional.ofNullable(questions.lookup(".open .button"))
                    .or(form::firstUnsure)
                    .orElse(save)
                    .requestFocus();
        }
        sample();
    }

    private void showQuestions(List<Doubt> doubts) {
        questions.getChildren().clear();
        for (Doubt doubt : doubts) {
            Label sentence = Nodes.paragraph(doubt.consequence() + doubt.sentence());
            VBox row = Nodes.styled(new VBox(sentence), "question", doubt.stopsSaving() ? "open" : "aside");
            if (!doubt.choices().isEmpty()) {
                row.getChildren()
                        .add(new FlowPane(
                                6,
                                6,
                                DoubtChoices.of(doubt, chosen -> propose(answers.and(chosen)))
                                        .toArray(Node[]::new)));
            }
            questions.getChildren().add(row);
        }
        Nodes.setShown(questions, !doubts.isEmpty());
    }

    private void sample() {
        MappingDrafter.Draft shown = draft;
        Answers given = answers;
        if (shown != null) {
            sampling.unsubscribe();
            sampling = background.run(
                    () -> drafter.glance(shown.proposal(), given),
                    glance -> {
                        form.count(glance);
                        evidence.showRows(shown.proposal(), glance.sample());
                        refresh.playFromStart();
                    },
                    failure -> {
                        form.forgetCounts();
                        showFailure(failure);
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
                () -> drafter.save(shown.forFile(), path, enabled),
                profile -> {
                    stage.close();
                    mapped.accept(profile);
                },
                failure -> {
                    save.setDisable(false);
                    showFailure(failure);
                });
    }

    private void showFailure(ErrorMessage failure) {
        problem.setText(failure.sentence());
    }
}

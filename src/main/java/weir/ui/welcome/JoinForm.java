package weir.ui.welcome;

import static weir.ui.welcome.FormParts.labelled;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.PasswordField;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import weir.db.libpq.Access;
import weir.db.libpq.Keyword;
import weir.db.libpq.Source;
import weir.model.UsageException;
import weir.ui.kit.Nodes;

/** Asks for the way to a team's store, and joins that team. */
final class JoinForm extends VBox {
    private final WelcomeContext context;
    private final Runnable close;
    private final TextField url = FormParts.field("team-url", "postgres://you@db.example.com:5432/weir");
    private final PasswordField password =
            FormParts.prepared(new PasswordField(), "team-password", "Unless ~/.pgpass has it");
    private final TextField ssh = FormParts.field("team-ssh", "user@bastion");
    private final TextField command = FormParts.field("team-password-command", "A shell command that prints it");
    private final Button join = Nodes.button("Join", this::join, Styles.ACCENT);
    private final Label outcome = Nodes.paragraph("", "outcome");

    /** {@code close} runs once the team has been joined, or the form is cancelled. */
    JoinForm(WelcomeContext context, Runnable close) {
        this.context = context;
        this.close = close;
        join.setId("join");
        join.setDefaultButton(true);
        getStyleClass().addAll("panel", "connection-form");
        getChildren()
                .addAll(
                        Nodes.label("Join a team", "heading"),
                        Nodes.paragraph(
                                "You will see its connections, history, alerts and actions. Weir will trust the mappings that its"
                                        + " maintainers publish, whose SQL runs with your rights, so join only a team that you know.",
                                "muted"),
                        labelled("The URL of the team's store", url, 1),
                        labelled("Password, which goes in the keychain", password, 1),
                        FormParts.row(
                                labelled("SSH host (optional)", ssh, 1),
                                labelled("Password command (optional)", command, 1)),
                        Nodes.row(8, new Spacer(), Nodes.button("Cancel", close), join),
                        outcome);
        sceneProperty().subscribe(_ -> url.requestFocus());
    }

    private void join() {
        String address = url.getText().strip();
        String secret = password.getText();
        String host = ssh.getText();
        String program = command.getText();
        join.setDisable(true);
        show("Connecting…", "muted");
        context.background()
                .execute(
                        () -> {
                            UsageException.throwIf(
                                    !Source.isAddress(address),
                                    "Give the store as a URL, such as postgres://you@host:5432/database.");
                            Source store = Source.parse(address).with(new Access(host, null, program));
                            context.teams()
                                    .join(
                                            secret.isEmpty() ? store : store.with(Keyword.PASSWORD, secret),
                                            context.passwords());
                        },
                        close,
                        failure -> {
                            join.setDisable(false);
                            show(failure.sentence(), "bad");
                        });
    }

    private void show(String sentence, String tone) {
        outcome.setText(sentence);
        Nodes.setTone(outcome, tone);
    }
}

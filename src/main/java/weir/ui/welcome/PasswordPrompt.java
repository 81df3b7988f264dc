package weir.ui.welcome;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import java.util.function.Consumer;
import javafx.scene.control.Button;
import javafx.scene.control.PasswordField;
import javafx.scene.layout.VBox;
import weir.db.libpq.Keyword;
import weir.db.saved.Profile;
import weir.ui.kit.ErrorMessage;
import weir.ui.kit.Nodes;

/** Asks for the password, or the client key's passphrase, that a connection turned out to need. */
public final class PasswordPrompt extends VBox {
    /** Hands back the profile with the typed secret in it. */
    public PasswordPrompt(
            Profile profile, Keyword secret, ErrorMessage failure, Consumer<Profile> answered, Runnable cancelled) {
        String title = (secret == Keyword.PASSWORD ? "Password for " : "Client key's passphrase for ") + profile.name();
        PasswordField password = FormParts.prepared(new PasswordField(), "password", "");
        password.setAccessibleText(title);
        Button connect = Nodes.button(
                "Connect", () -> answered.accept(profile.withSecret(secret, password.getText())), Styles.ACCENT);
        connect.setDefaultButton(true);
        Button cancel = Nodes.button("Cancel", cancelled);
        cancel.setCancelButton(true);
        getStyleClass().addAll("panel", "password-prompt");
        Nodes.addStylesheet(this, PasswordPrompt.class, "welcome.css");
        setMaxHeight(USE_PREF_SIZE);
        getChildren()
                .addAll(
                        Nodes.paragraph(title, "heading"),
                        Nodes.paragraph(profile.source().describe(), "muted"),
                        password,
                        profile.source().get(secret).isPresent()
                                ? Nodes.paragraph(failure.sentence(), "bad")
                                : Nodes.paragraph(note(profile, failure), "muted", "small"),
                        Nodes.row(8, new Spacer(), cancel, connect));
        sceneProperty().subscribe(_ -> password.requestFocus());
    }

    private static String note(Profile profile, ErrorMessage failure) {
        return switch (profile.passwordFrom()) {
            case PGPASS -> failure.sentence() + " To keep it in the keychain, edit the connection.";
            case KEYCHAIN -> "The keychain has none that works. Weir stores this one there once it has connected.";
            case ASK -> "This connection asks each time. What you type is not stored.";
        };
    }
}

package weir.ui.welcome;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import java.util.function.Consumer;
import javafx.scene.control.Button;
import javafx.scene.control.PasswordField;
import javafx.scene.layout.VBox;
import weir.connect.Keyword;
import weir.connect.Profile;
import weir.ui.kit.Failure;
import weir.ui.kit.Parts;

/** Asks for the password, or the client key's passphrase, that a connection turned out to need. */
public final class PasswordPrompt extends VBox {
    /** Hands back the profile with the typed secret in it. */
    public PasswordPrompt(
            Profile profile, Keyword secret, Failure failure, Consumer<Profile> answered, Runnable cancelled) {
        String title = (secret == Keyword.PASSWORD ? "Password for " : "Client key's passphrase for ") + profile.name();
        PasswordField password = FormParts.prepared(new PasswordField(), "password", "");
        password.setAccessibleText(title);
        Button connect = Parts.button(
                "Connect", () -> answered.accept(profile.withSecret(secret, password.getText())), Styles.ACCENT);
        connect.setDefaultButton(true);
        Button cancel = Parts.button("Cancel", cancelled);
        cancel.setCancelButton(true);
        getStyleClass().addAll("panel", "password-prompt");
        Parts.addStylesheet(this, PasswordPrompt.class, "welcome.css");
        setMaxHeight(USE_PREF_SIZE);
        getChildren()
                .addAll(
                        Parts.paragraph(title, "heading"),
                        Parts.paragraph(profile.source().describe(), "muted"),
                        password,
                        profile.source().get(secret).isPresent()
                                ? Parts.paragraph(failure.sentence(), "bad")
                                : Parts.paragraph(note(profile, failure), "muted", "small"),
                        Parts.row(8, new Spacer(), cancel, connect));
        sceneProperty().subscribe(_ -> password.requestFocus());
    }

    private static String note(Profile profile, Failure failure) {
        return switch (profile.passwordFrom()) {
            case PGPASS -> failure.sentence() + " To keep it in the keychain, edit the connection.";
            case KEYCHAIN -> "The keychain has none that works. Weir stores this one there once it has connected.";
            case ASK -> "This connection asks each time. What you type is not stored.";
        };
    }
}

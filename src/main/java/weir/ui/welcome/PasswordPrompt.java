package weir.ui.welcome;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import java.util.function.Consumer;
import javafx.scene.control.Button;
import javafx.scene.control.PasswordField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import weir.connect.Profile;
import weir.ui.kit.Failure;
import weir.ui.kit.Parts;

/** Asks for the password that a connection turned out to need. */
public final class PasswordPrompt extends VBox {
    /** Hands back the profile with the typed password in it. */
    public PasswordPrompt(Profile profile, Failure failure, Consumer<Profile> answered, Runnable cancelled) {
        PasswordField password = new PasswordField();
        password.setId("password");
        password.setAccessibleText("Password for " + profile.source().describe());
        Button connect = Parts.button(
                "Connect",
                () -> answered.accept(
                        profile.withSources(profile.source().with("password", password.getText()), profile.primary())),
                Styles.ACCENT);
        connect.setDefaultButton(true);
        Button cancel = Parts.button("Cancel", cancelled);
        cancel.setCancelButton(true);
        getStyleClass().addAll("panel", "password-prompt");
        Parts.addStylesheet(this, PasswordPrompt.class, "welcome.css");
        setMaxHeight(USE_PREF_SIZE);
        getChildren()
                .addAll(
                        Parts.label("Password for " + profile.name(), "heading"),
                        Parts.paragraph(profile.source().describe(), "muted"),
                        password,
                        profile.source().password() == null
                                ? Parts.paragraph(
                                        "Weir never saves a password. To be spared this question, put it in ~/.pgpass.",
                                        "muted",
                                        "small")
                                : Parts.paragraph(failure.sentence(), "bad"),
                        Parts.styled(new HBox(new Spacer(), cancel, connect), "buttons"));
        sceneProperty().subscribe(_ -> password.requestFocus());
    }
}

package weir.ui.welcome;

import static weir.ui.welcome.FormParts.field;
import static weir.ui.welcome.FormParts.labelled;
import static weir.ui.welcome.FormParts.row;

import java.io.File;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.PasswordField;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.stage.FileChooser;
import org.kordamp.ikonli.feather.Feather;
import weir.db.libpq.Keyword;
import weir.db.libpq.Source;
import weir.ui.kit.Nodes;

/** The form's page for TLS: the mode, and the files that go with it. */
final class TlsFields extends VBox {
    static final List<Keyword> KEYWORDS =
            List.of(Keyword.SSLMODE, Keyword.SSLROOTCERT, Keyword.SSLCERT, Keyword.SSLKEY, Keyword.SSLPASSWORD);

    private final ComboBox<String> mode = FormParts.choice(
            "sslmode",
            Stream.concat(Stream.of(""), Keyword.SSLMODE.choices().reversed().stream())
                    .toList(),
            TlsFields::describe);
    private final TextField root = field("sslrootcert", "sslrootcert: a file, or \"system\" for a public authority");
    private final TextField certificate = field("sslcert", "Only if the server asks for one");
    private final TextField key = field("sslkey", "");
    private final PasswordField passphrase = FormParts.prepared(new PasswordField(), "sslpassword", "If it has one");
    private final Map<Keyword, TextField> texts = Map.of(
            Keyword.SSLROOTCERT, root,
            Keyword.SSLCERT, certificate,
            Keyword.SSLKEY, key,
            Keyword.SSLPASSWORD, passphrase);

    TlsFields() {
        getStyleClass().add("fields");
        getChildren()
                .addAll(
                        labelled("Mode", mode, 1),
                        file("Root certificate", root, 1),
                        file("Client certificate", certificate, 1),
                        row(file("Client key", key, 2), labelled("Key's passphrase", passphrase, 1)),
                        Nodes.paragraph(
                                "Where a file is left empty, Weir looks in ~/.postgresql, as psql does.",
                                "muted",
                                "small"));
    }

    private static String describe(String mode) {
        return switch (mode) {
            case "" -> "Default: PGSSLMODE, or else prefer";
            case "verify-full" -> "verify-full: encrypt, and check the certificate and its host name";
            case "verify-ca" -> "verify-ca: encrypt, and check the certificate but not its host name";
            case "require" -> "require: encrypt, and check the certificate only if there is a root";
            case "prefer" -> "prefer: encrypt if the server can";
            case "allow" -> "allow: encrypt only if the server insists";
            default -> mode + ": never encrypt";
        };
    }

    private Node file(String name, TextField field, int width) {
        field.setAccessibleText(name);
        Node choose = Nodes.iconButton(Feather.FOLDER, "Choose the " + name.toLowerCase(Locale.ROOT), () -> {
            FileChooser chooser = new FileChooser();
            chooser.setTitle(name);
            File chosen = chooser.showOpenDialog(getScene().getWindow());
            if (chosen != null) {
                field.setText(chosen.getPath());
            }
        });
        return labelled(name, new HBox(4, Nodes.growing(field), choose), width);
    }

    ObservableValue<String> mode() {
        return mode.valueProperty();
    }

    void focusPassphrase() {
        passphrase.requestFocus();
    }

    void fill(Source source) {
        mode.setValue(source.get(Keyword.SSLMODE).orElse(""));
        texts.forEach((keyword, field) -> field.setText(source.get(keyword).orElse("")));
    }

    Source addTo(Source source) {
        return source.with(Keyword.SSLMODE, mode.getValue())
                .with(Keyword.SSLROOTCERT, root.getText().strip())
                .with(Keyword.SSLCERT, certificate.getText().strip())
                .with(Keyword.SSLKEY, key.getText().strip());
    }

    String passphrase() {
        return passphrase.getText();
    }
}

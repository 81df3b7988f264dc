package weir.ui.welcome;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.PasswordField;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import weir.connect.Profile;
import weir.connect.Source;
import weir.queue.UsageException;
import weir.ui.kit.Parts;

/** The connection form's fields, and how they turn into a profile and back. */
final class Fields extends VBox {
    private static final String KEY_PASSWORD = "sslpassword";
    private static final Set<String> WITH_FIELDS = Set.of("host", "port", "dbname", "user", "password");

    private final UrlField url = new UrlField("url", "A postgres:// or JDBC URL, or key=value pairs", this::fill);
    private final TextField host = field("host", "localhost");
    private final TextField port = field("port", "5432");
    private final TextField database = field("database", "");
    private final TextField user = field("user", "");
    private final PasswordField password = new PasswordField();
    private final TextField options = field("options", "Such as sslmode=verify-full");
    private final TextField table = field("table", "Found automatically");
    private final TextField name = field("name", "The database's name");
    private final UrlField primaryUrl = new UrlField("primary", "Only if the above is a standby", this::fillPrimary);
    private final CheckBox production = new CheckBox("Production: every action asks for its count to be typed");
    private @Nullable Source primary;
    private @Nullable String mapping;
    private @Nullable String keyPassword;

    Fields() {
        getStyleClass().add("fields");
        password.setId("password");
        password.setPromptText("Never saved");
        production.setId("production");
        getChildren()
                .addAll(
                        labelled(
                                "Paste a URL, such as postgres://user:password@host:5432/database, or fill in the fields",
                                url,
                                1),
                        row(labelled("Host", host, 6), labelled("Port", port, 1), labelled("Database", database, 4)),
                        row(labelled("User", user, 1), labelled("Password", password, 1)),
                        row(labelled("Table (optional)", table, 1), labelled("Name (optional)", name, 1)),
                        row(
                                labelled("Other settings (optional)", options, 1),
                                labelled("Primary's URL, for actions (optional)", primaryUrl, 1)),
                        production);
    }

    private static TextField field(String id, String prompt) {
        TextField field = new TextField();
        field.setId(id);
        field.setPromptText(prompt);
        return field;
    }

    private static Node labelled(String text, TextField field, int width) {
        Label label = Parts.label(text, "muted", "small");
        label.setLabelFor(field);
        VBox box = new VBox(3, label, field);
        box.setPrefWidth(40.0 * width);
        box.setMinWidth(0);
        HBox.setHgrow(box, Priority.ALWAYS);
        return box;
    }

    private static Node row(Node... boxes) {
        return new HBox(10, boxes);
    }

    List<UrlField> urls() {
        return List.of(url, primaryUrl);
    }

    void focusUrl() {
        url.requestFocus();
    }

    void focusPassword() {
        password.requestFocus();
    }

    void fill(Profile profile) {
        fill(profile.source());
        fillPrimary(profile.primary());
        name.setText(profile.name());
        table.setText(Objects.requireNonNullElse(profile.table(), ""));
        production.setSelected(profile.production());
        mapping = profile.mapping();
    }

    private void fill(@Nullable Source source) {
        if (source == null) {
            return;
        }
        url.showQuietly("");
        host.setText(source.host());
        port.setText(source.port());
        database.setText(source.database());
        user.setText(source.user());
        password.setText(Objects.requireNonNullElse(source.password(), ""));
        Map<String, String> others = new TreeMap<>(source.settings());
        others.keySet().removeAll(WITH_FIELDS);
        options.setText(new Source(others).toString());
        keyPassword = source.settings().get(KEY_PASSWORD);
    }

    private void fillPrimary(@Nullable Source source) {
        primary = source;
        primaryUrl.showQuietly(source == null ? "" : source.toString());
    }

    /** @throws UsageException if a field is wrong */
    Profile profile() {
        urls().forEach(UrlField::take);
        if (host.getText().isBlank() && database.getText().isBlank()) {
            throw new UsageException("Paste a URL, or fill in at least the host or the database.");
        }
        Map<String, String> typed = new TreeMap<>(Map.of(
                "host", host.getText(), "port", port.getText(), "dbname", database.getText(), "user", user.getText()));
        typed.replaceAll((_, value) -> value.strip());
        typed.values().removeIf(String::isEmpty);
        // Through the parser, so that the form checks and defaults exactly as the command line does.
        Source source = Source.parse(new Source(typed) + " " + options.getText().strip());
        if (!password.getText().isEmpty()) {
            source = source.with("password", password.getText());
        }
        if (keyPassword != null) {
            source = source.with(KEY_PASSWORD, keyPassword);
        }
        return new Profile(
                name.getText().isBlank() ? source.database() : name.getText().strip(),
                source,
                primary,
                table.getText().isBlank() ? null : table.getText().strip(),
                mapping,
                false,
                production.isSelected());
    }
}

package weir.ui.welcome;

import static weir.ui.welcome.FormParts.field;
import static weir.ui.welcome.FormParts.labelled;
import static weir.ui.welcome.FormParts.row;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.PasswordField;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.control.TextField;
import org.jspecify.annotations.Nullable;
import weir.db.libpq.Access;
import weir.db.libpq.Keyword;
import weir.db.libpq.Source;
import weir.db.saved.PasswordSource;
import weir.db.saved.Profile;
import weir.model.Answers;
import weir.model.UsageException;
import weir.ui.kit.Hint;
import weir.ui.kit.Nodes;
import weir.ui.kit.Phrases;

/** The connection form's fields, and how they turn into a profile and back. */
final class ConnectionFields extends TabPane {
    private static final List<Keyword> ON_FIRST_PAGE =
            List.of(Keyword.HOST, Keyword.PORT, Keyword.DBNAME, Keyword.USER, Keyword.PASSWORD);

    private final UrlField url = new UrlField("url", "postgres://user:password@host:5432/database", this::fill);
    private final TextField host = field("host", "localhost, or a socket's folder");
    private final TextField port = field("port", "5432");
    private final TextField database = field("database", "");
    private final TextField user = field("user", "");
    private final PasswordField password = FormParts.prepared(new PasswordField(), "password", "");
    private final ComboBox<PasswordSource> passwordFrom =
            FormParts.choice("password-from", List.of(PasswordSource.values()), place -> switch (place) {
                case PGPASS -> "Use .pgpass, or ask";
                case KEYCHAIN -> "Keep it in the keychain";
                case ASK -> "Always ask";
            });
    private final TextField table = field("table", "Found automatically");
    private final TextField name = field("name", "The database's name");
    private final ColourChoice colour = new ColourChoice();
    private final CheckBox production = new CheckBox("Production");
    private final CheckBox readOnly = new CheckBox("Read-only");
    private final TlsFields tls = new TlsFields();
    private final TextField mapping = field("mapping", "A preset's name or a file's path; found automatically");
    private final TextField queue = field("queue", "All of them");
    private final TextField options = field("options", "connect_timeout=10 target_session_attrs=prefer-standby");
    private final UrlField primaryUrl = new UrlField("primary", "Only if this server is a standby", this::fillPrimary);
    private final PasswordField primaryPassword =
            FormParts.prepared(new PasswordField(), "primary-password", "If it differs");
    private final TextField ssh = field("ssh", "user@host, or a name from your ssh config");
    private final TextField sshConfig = field("ssh-config", "~/.ssh/config");
    private final TextField passwordCommand = field("password-command", "Prints a password or token, for each login");
    private @Nullable Source primary;
    private Answers answers = Answers.NONE;

    ConnectionFields() {
        production.setId("production");
        Hint.set(production, "Marks the header, and has every action ask for its count to be typed.");
        Hint.set(readOnly, "Switches off every action: " + Phrases.actions() + ".");
        readOnly.setSelected(true);
        // Actions are enabled for one queue, so pointing the form at another makes it read-only again.
        queue.textProperty().subscribe((_, _) -> readOnly.setSelected(true));
        Stream.of(host, port, database, user, table, mapping, options, primaryUrl, ssh, sshConfig)
                .forEach(field -> field.textProperty().subscribe((_, _) -> {
                    readOnly.setSelected(true);
                    answers = Answers.NONE;
                }));
        Tab tlsPage = new Tab("", tls);
        tlsPage.textProperty().bind(tls.mode().map(mode -> mode.isEmpty() ? "TLS" : "TLS: " + mode));
        Tab access = new Tab("", accessPage());
        access.textProperty()
                .bind(Bindings.createStringBinding(
                        this::accessTitle, ssh.textProperty(), passwordCommand.textProperty()));
        Tab more = new Tab("", lastPage());
        // A pasted address can bring settings, such as hostaddr, that outrank the first page.
        more.textProperty().bind(options.textProperty().map(text -> text.isBlank() ? "More" : "More: other settings"));
        setAccessibleText("The form's pages");
        setTabClosingPolicy(TabClosingPolicy.UNAVAILABLE);
        getTabs().addAll(new Tab("Connection", firstPage()), tlsPage, access, more);
    }

    private Node firstPage() {
        return page(
                labelled("Paste a URL to fill in the fields", url, 1),
                row(labelled("Host", host, 5), labelled("Port", port, 2), labelled("Database", database, 4)),
                row(
                        labelled("User", user, 4),
                        labelled("Password", password, 4),
                        labelled("Password next time", passwordFrom, 5)),
                row(labelled("Name (optional)", name, 1), labelled("Table (optional)", table, 1)),
                row(
                        labelled("Colour", colour, 1),
                        labelled("Safety", Nodes.hbox("switches", production, readOnly), 1)));
    }

    private Node accessPage() {
        return page(
                row(labelled("SSH host", ssh, 7), labelled("SSH config file (optional)", sshConfig, 4)),
                Nodes.paragraph(
                        "Weir runs your own ssh, with its keys, agent and jump hosts. On the first page, give the database's host as the SSH host sees it.",
                        "muted",
                        "small"),
                labelled("Password command", passwordCommand, 1),
                Nodes.paragraph(
                        "It takes the place of the password, and is saved as you type it, so put no secret in it.",
                        "muted",
                        "small"));
    }

    private String accessTitle() {
        if (passwordCommand.getText().isBlank()) {
            return ssh.getText().isBlank() ? "Access" : "Access: SSH";
        }
        return ssh.getText().isBlank() ? "Access: command" : "Access: SSH, command";
    }

    private Node lastPage() {
        return page(
                labelled("Mapping", mapping, 1),
                labelled("Named queue, where the table holds several", queue, 1),
                row(
                        labelled("Primary's URL, for actions", primaryUrl, 8),
                        labelled("Primary's password", primaryPassword, 3)),
                labelled("Other libpq settings", options, 1));
    }

    private static Node page(Node... rows) {
        return Nodes.vbox("fields", rows);
    }

    List<UrlField> urls() {
        return List.of(url, primaryUrl);
    }

    void focusUrl() {
        Nodes.focus(this, url);
    }

    void focusTable() {
        getSelectionModel().selectFirst();
        table.requestFocus();
    }

    void focus(Keyword secret) {
        if (secret == Keyword.PASSWORD) {
            getSelectionModel().selectFirst();
            password.requestFocus();
        } else {
            getSelectionModel().select(1);
            tls.focusPassphrase();
        }
    }

    void fill(Profile profile) {
        fill(profile.source());
        fillPrimary(profile.primary());
        Access access = profile.source().access();
        ssh.setText(Objects.requireNonNullElse(access.ssh(), ""));
        sshConfig.setText(Objects.requireNonNullElse(access.sshConfig(), ""));
        passwordCommand.setText(Objects.requireNonNullElse(access.passwordCommand(), ""));
        name.setText(profile.name());
        table.setText(Objects.requireNonNullElse(profile.table(), ""));
        mapping.setText(Objects.requireNonNullElse(profile.mapping(), ""));
        queue.setText(Objects.requireNonNullElse(profile.queue(), ""));
        colour.set(profile.colour());
        passwordFrom.setValue(profile.passwordFrom());
        production.setSelected(profile.production());
        readOnly.setSelected(!profile.actions());
        answers = profile.answers();
    }

    private void fill(@Nullable Source source) {
        if (source == null) {
            return;
        }
        url.setParsedText("");
        host.setText(source.namesNoHost() ? "" : source.host());
        port.setText(source.port());
        database.setText(source.database());
        user.setText(source.user());
        password.setText(Objects.requireNonNullElse(source.password(), ""));
        tls.fill(source);
        Source others = source;
        for (Keyword shown : Stream.concat(ON_FIRST_PAGE.stream(), TlsFields.KEYWORDS.stream())
                .toList()) {
            others = others.with(shown, "");
        }
        options.setText(others.toString());
    }

    private void fillPrimary(@Nullable Source source) {
        primary = source;
        primaryPassword.setText(
                source == null ? "" : source.get(Keyword.PASSWORD).orElse(""));
        primaryUrl.setParsedText(source == null ? "" : source.toString());
    }

    /**
     * Takes what the fields hold now. The supplier reads a service file, so it is not for the FX thread.
     *
     * @throws UsageException if a field is wrong, as may the supplier
     */
    Supplier<Profile> profile() {
        urls().forEach(UrlField::parse);
        if (host.getText().isBlank() && database.getText().isBlank()) {
            throw new UsageException("Paste a URL, or fill in at least the host or the database.");
        }
        Source typed = tls.addTo(new Source(Map.of())
                .with(Keyword.HOST, host.getText().strip())
                .with(Keyword.PORT, port.getText().strip())
                .with(Keyword.DBNAME, database.getText().strip())
                .with(Keyword.USER, user.getText().strip()));
        String text = typed + " " + options.getText().strip();
        Access access = new Access(ssh.getText(), sshConfig.getText(), passwordCommand.getText());
        Profile draft = new Profile(
                name.getText().strip(),
                typed.with(Keyword.PASSWORD, password.getText()).with(Keyword.SSLPASSWORD, tls.passphrase()),
                primary == null ? null : primary.with(Keyword.PASSWORD, primaryPassword.getText()),
                optional(table),
                optional(mapping),
                !readOnly.isSelected(),
                production.isSelected(),
                colour.get(),
                passwordFrom.getValue(),
                optional(queue),
                answers,
                null);
        return () -> {
            // Through the parser, so that the form checks and defaults exactly as the command line does.
            Source source = Source.parse(text)
                    .withSecretsOf(draft.source())
                    .with(access)
                    .checked();
            return draft.withSources(source, draft.primary())
                    .named(draft.name().isEmpty() ? source.database() : draft.name());
        };
    }

    private static @Nullable String optional(TextField field) {
        return field.getText().isBlank() ? null : field.getText().strip();
    }
}

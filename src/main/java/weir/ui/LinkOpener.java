package weir.ui;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Dialog;
import javafx.scene.layout.VBox;
import javafx.stage.Stage;
import weir.db.saved.Profile;
import weir.jobs.JobFilter;
import weir.jobs.link.WeirLink;
import weir.model.Dimension;
import weir.model.Format;
import weir.model.UsageException;
import weir.service.QueueDescription;
import weir.ui.kit.Navigation;
import weir.ui.kit.Nodes;

/**
 * Shows what a {@code weir:} link names, in a connection that the user already has.
 *
 * @param open shows a connection, and returns its queue, which may still be connecting
 */
record LinkOpener(Stage stage, SavedQueues saved, OpenQueues queues, Function<Profile, OpenQueue> open) {
    private static final String NOT_OPENED = "The link was not opened";

    void follow(String text) {
        try {
            follow(WeirLink.parse(text));
        } catch (UsageException unreadable) {
            saved.notices().error(NOT_OPENED, String.valueOf(unreadable.getMessage()));
        }
    }

    void follow(WeirLink link) {
        saved.background()
                .run(saved::usable, all -> choose(link, all), saved.notices().errorTitled(NOT_OPENED));
    }

    private void choose(WeirLink link, List<Profile> all) {
        Map<String, Profile> byName = new LinkedHashMap<>();
        queues.current().ifPresent(queue -> byName.put(queue.profile().name(), queue.profile()));
        queues.all().forEach(queue -> byName.putIfAbsent(queue.profile().name(), queue.profile()));
        all.forEach(profile -> byName.putIfAbsent(profile.name(), profile));
        List<Profile> possible = byName.values().stream().filter(link::mayBeIn).toList();
        if (possible.isEmpty()) {
            saved.notices()
                    .error(
                            NOT_OPENED,
                            "It is for " + Format.printable(link.place())
                                    + ". Save a connection to that database, and open the link again.");
        } else {
            possible.stream()
                    .filter(link::isAtAddressOf)
                    .findFirst()
                    .ifPresentOrElse(profile -> show(link, profile), () -> ask(link, possible));
        }
    }

    /** The same id is another customer's job in another copy of the database. */
    private void ask(WeirLink link, List<Profile> possible) {
        ComboBox<Profile> choice =
                Nodes.choice(possible, profile -> profile.name() + ", on " + WeirLink.serverOf(profile.source()));
        choice.setAccessibleText("Connection");
        VBox content = new VBox(
                10,
                Nodes.paragraph("The link is for " + Format.printable(link.place())
                        + ". Its address does not tell which of your connections that is."),
                choice);
        content.setPrefWidth(480);
        ButtonType confirm = new ButtonType("Open there", ButtonBar.ButtonData.OK_DONE);
        Dialog<ButtonType> dialog = Nodes.dialog(stage, "Open a link", content, confirm, ButtonType.CANCEL);
        dialog.setOnHidden(_ -> {
            if (confirm.equals(dialog.getResult())) {
                show(link, choice.getValue());
            }
        });
        dialog.show();
    }

    private void show(WeirLink link, Profile profile) {
        OpenQueue queue = open.apply(profile);
        queue.onceConnected(workspace -> {
            QueueDescription shown = workspace.context().description();
            if (!shown.name().equals(link.table())) {
                saved.notices()
                        .error(
                                NOT_OPENED,
                                "It is for " + Format.printable(link.table()) + ", and " + profile.name() + " shows "
                                        + shown.name() + ".");
            } else if (shown.namedQueue() == null || Objects.equals(shown.namedQueue(), link.namedQueue())) {
                show(link, workspace);
            } else {
                workspace.context().navigation().widen();
                workspace.context().navigation().chooseQueue(link.namedQueue());
                queue.onNextConnected(next -> show(link, next));
            }
        });
    }

    private static void show(WeirLink link, Workspace workspace) {
        Navigation navigation = workspace.context().navigation();
        navigation.widen();
        JobFilter filter = link.filter();
        if (link.job() != null) {
            navigation.showJob(link.job());
        } else if (link.namedQueue() != null
                && workspace.context().description().namedQueue() == null) {
            navigation.showJobs(filter.with(Dimension.QUEUE, link.namedQueue()));
        } else {
            navigation.showJobs(filter);
        }
    }
}

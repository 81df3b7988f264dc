package weir.ui.export;

import java.io.File;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Supplier;
import javafx.application.Application;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.stage.FileChooser;
import javafx.stage.Stage;
import org.controlsfx.control.action.Action;
import org.jspecify.annotations.Nullable;
import weir.report.Output;
import weir.ui.kit.Context;

/** Asks where to save something, writes it in the background, and says how that went. */
public final class Saver {
    /** Stands in for the system's file dialog when it is among a scene's properties. Null is cancel. */
    @FunctionalInterface
    public interface Chooser {
        @Nullable
        Path choose(String suggestedName);
    }

    private Saver() {}

    /** The content is asked for on the FX thread, before the dialog, so it is what the user was looking at. */
    public static void save(Context context, Node owner, String title, String extension, Supplier<Output> content) {
        Output output = content.get();
        String name = title.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]+", "-") + "." + extension;
        Path file = ask(owner.getScene(), "Save: " + title, name);
        if (file != null) {
            context.background()
                    .run(
                            () -> {
                                output.save(file);
                                return file;
                            },
                            saved -> context.notices()
                                    .success("Saved", saved.toString(), new Action("Open", _ -> open(saved))),
                            failure -> context.notices().error("Nothing was saved", failure.sentence()));
        }
    }

    /** In the program that the desktop chooses. JavaFX offers that only through an Application, which Weir is not. */
    private static void open(Path file) {
        Application standIn = new Application() {
            @Override
            public void start(Stage never) {}
        };
        standIn.getHostServices().showDocument(file.toUri().toString());
    }

    /** Null if the user cancels. */
    public static @Nullable Path ask(Scene scene, String title, String name) {
        if (scene.getProperties().get(Chooser.class) instanceof Chooser standIn) {
            return standIn.choose(name);
        }
        String extension = name.substring(name.lastIndexOf('.') + 1);
        FileChooser chooser = new FileChooser();
        chooser.setTitle(title);
        chooser.setInitialFileName(name);
        chooser.getExtensionFilters()
                .add(new FileChooser.ExtensionFilter(extension.toUpperCase(Locale.ROOT), "*." + extension));
        File file = chooser.showSaveDialog(scene.getWindow());
        return file == null ? null : file.toPath();
    }
}

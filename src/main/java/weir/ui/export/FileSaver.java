package weir.ui.export;

import java.io.File;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.stage.FileChooser;
import org.controlsfx.control.action.Action;
import org.jspecify.annotations.Nullable;
import weir.store.AtomicFile;
import weir.ui.kit.DesktopFiles;
import weir.ui.kit.QueueContext;

/** Asks where to save something, writes it in the background, and says how that went. */
public final class FileSaver {
    /** Replaces the system's file dialog, for tests, when it is among a scene's properties. Null means cancelled. */
    @FunctionalInterface
    public interface Chooser {
        @Nullable
        Path choose(String suggestedName);
    }

    private static final String NOT_SAVED = "Nothing was saved";

    private FileSaver() {}

    /** The content is asked for on the FX thread, before the dialog, so it is what the user was looking at. */
    public static void save(
            QueueContext context, Node owner, String title, String extension, Supplier<AtomicFile.Content> content) {
        AtomicFile.Content output = content.get();
        String name = title.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]+", "-") + "." + extension;
        Path file = ask(owner.getScene(), "Save: " + title, name);
        if (file != null) {
            context.notices().withdraw(NOT_SAVED);
            Action open = new Action("Open", _ -> DesktopFiles.open(file));
            context.background()
                    .execute(
                            () -> AtomicFile.export(file, output),
                            () -> context.notices().success("Saved", file.toString(), open),
                            context.notices().errorTitled(NOT_SAVED));
        }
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

package weir.packaging;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import javafx.css.Stylesheet;

/**
 * Compiles the two themes again, in AtlantaFX's jar. JavaFX prefers a {@code .bss} to the {@code .css} beside it, but
 * cannot read the ones that the library comes with, and parses the CSS at each start.
 */
public final class BinaryThemes {
    private BinaryThemes() {}

    public static void main(String[] arguments) throws IOException {
        try (FileSystem jar = FileSystems.newFileSystem(Path.of(arguments[0]))) {
            for (String theme : List.of("atlantafx/base/theme/primer-light", "atlantafx/base/theme/primer-dark")) {
                Path text = Files.createTempFile("theme", ".css");
                Path binary = Files.createTempFile("theme", ".bss");
                Files.copy(jar.getPath(theme + ".css"), text, StandardCopyOption.REPLACE_EXISTING);
                Stylesheet.convertToBinary(text.toFile(), binary.toFile());
                Files.move(binary, jar.getPath(theme + ".bss"), StandardCopyOption.REPLACE_EXISTING);
                Files.delete(text);
            }
        }
    }
}

package weir.packaging;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import javafx.css.Stylesheet;

/**
 * Compiles AtlantaFX's two themes again. JavaFX prefers a {@code .bss} to the {@code .css} beside it, but cannot read
 * the ones that the library comes with, and parses the CSS at each start.
 */
final class BinaryThemes {
    private BinaryThemes() {}

    static void compile(FileSystem jar) throws IOException {
        for (String theme : List.of("atlantafx/base/theme/primer-light", "atlantafx/base/theme/primer-dark")) {
            Path text = Files.createTempFile("theme", ".css");
            Path binary = Files.createTempFile("theme", ".bss");
            Files.copy(jar.getPath(theme + ".css"), text, StandardCopyOption.REPLACE_EXISTING);
            Stylesheet.convertToBinary(text.toFile(), binary.toFile());
            Files.write(jar.getPath(theme + ".bss"), Files.readAllBytes(binary));
            Files.delete(text);
            Files.delete(binary);
        }
    }
}

package weir.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.model.UsageException;

class AtomicFileTest {
    @TempDir
    Path folder;

    private static String permissions(Path file) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
    }

    @Test
    void anExportIsAnOrdinaryFileAndSettingsArePrivate() throws IOException {
        AtomicFile.export(folder.resolve("jobs.csv"), out -> out.write('a'));
        JsonFiles.write(folder.resolve("settings.json"), Map.of("version", 1));

        assertThat(permissions(folder.resolve("jobs.csv")))
                .isEqualTo(permissions(Files.createFile(folder.resolve("plain"))));
        assertThat(permissions(folder.resolve("settings.json"))).isEqualTo("rw-------");
    }

    @Test
    void aReplacedExportKeepsItsPermissionsAndItsLink() throws IOException {
        Path file = Files.writeString(folder.resolve("jobs.csv"), "old");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));
        Path link = Files.createSymbolicLink(folder.resolve("latest.csv"), file);

        AtomicFile.export(link, out -> out.write('a'));

        assertThat(link).isSymbolicLink();
        assertThat(file).hasContent("a");
        assertThat(permissions(file)).isEqualTo("rw-r-----");
    }

    @Test
    void aFailureLeavesWhatWasThere() throws IOException {
        Path file = Files.writeString(folder.resolve("jobs.csv"), "old");

        assertThatThrownBy(() -> AtomicFile.export(file, out -> {
                    out.write('a');
                    throw new IOException("No space left on device");
                }))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("No space left");

        assertThat(file).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("jobs.csv");
    }

    @Test
    void aFullDiskIsNamedWithoutJavasWords() {
        assertThat(AtomicFile.reason(new UncheckedIOException(new IOException("No space left on device"))))
                .isEqualTo("No space left on device");
    }
}

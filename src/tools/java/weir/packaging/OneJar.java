package weir.packaging;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;

/**
 * Merges jars into one that the JVM starts soonest from: {@code OneJar TARGET LEFT_OUT JAR...}. Every start opens each
 * jar on the class path, and every search for an absent resource looks in each. All of them must be on this program's
 * own class path.
 */
public final class OneJar {
    /** Their licences are gathered in THIRD-PARTY.txt. */
    private static final Pattern OWN_PAPERS = Pattern.compile(
            "module-info\\.class|OSGI-INF/.*|META-INF/([^/]*|(maven|native-image|versions|OSGI-INF|licenses)/.*)");

    private OneJar() {}

    public static void main(String[] arguments) throws IOException {
        Pattern leftOut = Pattern.compile(arguments[1]);
        try (FileSystem merged =
                FileSystems.newFileSystem(Path.of(arguments[0]), Map.of("create", true, "noCompression", true))) {
            for (String file : Arrays.copyOfRange(arguments, 2, arguments.length)) {
                try (JarFile jar = new JarFile(Path.of(file).toFile(), false, JarFile.OPEN_READ, Runtime.version())) {
                    for (JarEntry entry : jar.versionedStream().toList()) {
                        if (!entry.isDirectory()
                                && !OWN_PAPERS.matcher(entry.getName()).matches()
                                && !leftOut.matcher(entry.getName()).matches()) {
                            try (InputStream content = jar.getInputStream(entry)) {
                                add(merged.getPath(entry.getName()), content.readAllBytes());
                            }
                        }
                    }
                }
            }
            BinaryThemes.compile(merged);
        }
    }

    /** Only lists of services may occur twice. */
    private static void add(Path entry, byte[] content) throws IOException {
        Files.createDirectories(entry.toAbsolutePath().getParent());
        if (entry.startsWith("META-INF/services")) {
            Files.write(entry, content, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            Files.writeString(entry, "\n", StandardOpenOption.APPEND);
        } else {
            Files.write(entry, content, StandardOpenOption.CREATE_NEW);
        }
    }
}

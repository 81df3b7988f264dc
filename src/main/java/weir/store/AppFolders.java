package weir.store;

import dev.dirs.ProjectDirectories;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Supplier;

/** Where Weir keeps what it stores: the system's usual folders, or the one that {@code WEIR_HOME} names. */
public record AppFolders(Path settings, Path data, Path journal, Path cache) {
    public static AppFolders fromEnvironment() {
        String chosen = System.getenv("WEIR_HOME");
        if (chosen != null && !chosen.isBlank()) {
            return in(Path.of(chosen).toAbsolutePath()).offShare(AppFolders::localData);
        }
        // Java takes the home folder from the account, where every other program on Unix goes by the variable.
        String variable = System.getenv().getOrDefault("HOME", "");
        if (variable.startsWith("/")) {
            System.setProperty("user.home", variable);
        }
        ProjectDirectories usual = ProjectDirectories.from("", "", "Weir");
        Path data = Path.of(usual.dataDir);
        return new AppFolders(Path.of(usual.configDir), data, data.resolve("journal"), Path.of(usual.cacheDir))
                .offShare(AppFolders::localData);
    }

    public static AppFolders in(Path folder) {
        return new AppFolders(folder, folder, folder.resolve("journal"), folder.resolve("cache"));
    }

    public Path journalIndex() {
        return journal.startsWith(data) ? journal.resolve("index.db") : data.resolve("journal-index.db");
    }

    private static Path localData() {
        return Path.of(ProjectDirectories.from("", "", "Weir").dataLocalDir);
    }

    /**
     * SQLite cannot keep its files on a Windows share, so each such data folder gets a local one. The journal's logs
     * are plain files, and stay where earlier actions wrote them.
     */
    AppFolders offShare(Supplier<Path> local) {
        String path = data.toString();
        if (!path.startsWith("\\\\")) {
            return this;
        }
        String name =
                "share-" + Integer.toHexString(path.toLowerCase(Locale.ROOT).hashCode());
        return new AppFolders(settings, local.get().resolve(name), journal, cache);
    }
}

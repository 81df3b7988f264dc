package weir.store;

import dev.dirs.ProjectDirectories;
import java.nio.file.Path;

/** Where Weir keeps what it stores: the system's usual folders, or the one that {@code WEIR_HOME} names. */
public record AppFolders(Path settings, Path data, Path cache) {
    public static AppFolders fromEnvironment() {
        String chosen = System.getenv("WEIR_HOME");
        if (chosen != null && !chosen.isBlank()) {
            return in(Path.of(chosen).toAbsolutePath());
        }
        // Java takes the home folder from the account, where every other program on Unix goes by the variable.
        String variable = System.getenv().getOrDefault("HOME", "");
        if (variable.startsWith("/")) {
            System.setProperty("user.home", variable);
        }
        ProjectDirectories usual = ProjectDirectories.from("", "", "Weir");
        return new AppFolders(Path.of(usual.configDir), Path.of(usual.dataDir), Path.of(usual.cacheDir));
    }

    public static AppFolders in(Path folder) {
        return new AppFolders(folder, folder, folder.resolve("cache"));
    }
}

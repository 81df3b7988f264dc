package weir;

import weir.db.saved.Libraries;
import weir.mapping.spec.MappingFiles;

/**
 * Has the libraries that every connection needs set themselves up on a second core, while the first reads the command
 * line. Nothing waits for it, and it touches neither the user's files nor the network.
 */
final class WarmUp {
    private WarmUp() {}

    static void begin() {
        Thread.ofPlatform().name("weir-warm-up").daemon().start(() -> {
            Libraries.load();
            MappingFiles.named(MappingFiles.PRESETS.getFirst());
        });
    }
}

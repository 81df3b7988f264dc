package weir;

import weir.connect.Libraries;
import weir.mapping.Mappings;

/**
 * Has the libraries that every connection needs set themselves up on a second core, while the first reads the command
 * line. Nothing waits for it, and it touches neither the user's files nor the network.
 */
final class WarmUp {
    private WarmUp() {}

    static void begin() {
        Thread.ofPlatform().name("weir-warm-up").daemon().start(() -> {
            Libraries.load();
            Mappings.named(Mappings.PRESETS.getFirst());
        });
    }
}

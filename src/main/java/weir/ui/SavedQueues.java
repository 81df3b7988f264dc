package weir.ui;

import java.util.Iterator;
import java.util.function.Consumer;
import weir.db.saved.Profile;
import weir.db.saved.SavedConnections;
import weir.ui.kit.Background;
import weir.ui.kit.Notices;

/** Turns saved connections into profiles that can be opened, off the FX thread, and tells the user of those that cannot. */
record SavedQueues(SavedConnections saved, Background background, Notices notices) {
    /** Fills in what its libpq service file and the PG variables say, which the saved list leaves out. */
    void resolve(String name, Consumer<Profile> usable, Runnable unusable) {
        background.run(() -> saved.resolve(name), usable, failure -> {
            unusable.run();
            notices.error("Cannot open " + name, failure.sentence());
        });
    }

    void resolveAll(Consumer<Profile> usable) {
        background.run(
                saved::all,
                all -> {
                    resolveInOrder(
                            all.stream()
                                    .limit(OpenQueues.MAX_OPENED_AT_ONCE)
                                    .map(Profile::name)
                                    .iterator(),
                            usable);
                    if (all.isEmpty()) {
                        notices.warning("No connection is saved", "Save one as you open it.");
                    } else if (all.size() > OpenQueues.MAX_OPENED_AT_ONCE) {
                        notices.warning(
                                "Not all were opened",
                                "Weir opened the " + OpenQueues.MAX_OPENED_AT_ONCE + " that were used most recently.");
                    }
                },
                notices.errorTitled("Cannot use the saved connections"));
    }

    /** One after another, so that they keep the order of the list. */
    private void resolveInOrder(Iterator<String> names, Consumer<Profile> usable) {
        if (names.hasNext()) {
            Runnable next = () -> resolveInOrder(names, usable);
            resolve(names.next(), usable.andThen(_ -> next.run()), next);
        }
    }
}

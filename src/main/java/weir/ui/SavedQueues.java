package weir.ui;

import java.util.Iterator;
import java.util.function.Consumer;
import weir.db.saved.Profile;
import weir.db.saved.SavedConnections;
import weir.ui.kit.Background;
import weir.ui.kit.Notices;

/** Turns saved connections into profiles that can be opened, off the FX thread, and tells the user of those that cannot. */
record SavedQueues(SavedConnections saved, Background background, Notices notices) {
    /** A listed connection may lack what its service or the variables say, so it is read again to be opened. */
    void named(String name, Consumer<Profile> usable, Runnable unusable) {
        background.run(() -> saved.resolve(name), usable, failure -> {
            unusable.run();
            notices.error("Cannot open " + name, failure.sentence());
        });
    }

    void each(Consumer<Profile> usable) {
        background.run(
                saved::all,
                all -> {
                    inTurn(
                            all.stream()
                                    .limit(OpenQueues.MAX_AT_ONE_GO)
                                    .map(Profile::name)
                                    .iterator(),
                            usable);
                    if (all.isEmpty()) {
                        notices.warning("No connection is saved", "Save one as you open it.");
                    } else if (all.size() > OpenQueues.MAX_AT_ONE_GO) {
                        notices.warning(
                                "Not all were opened",
                                "Weir opened the " + OpenQueues.MAX_AT_ONE_GO + " that were used most recently.");
                    }
                },
                failure -> notices.error("Cannot use the saved connections", failure.sentence()));
    }

    /** One after another, so that they keep the order of the list. */
    private void inTurn(Iterator<String> names, Consumer<Profile> usable) {
        if (names.hasNext()) {
            Runnable next = () -> inTurn(names, usable);
            named(names.next(), usable.andThen(_ -> next.run()), next);
        }
    }
}

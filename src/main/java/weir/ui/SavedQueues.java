package weir.ui;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import weir.db.saved.Profile;
import weir.db.saved.SavedConnections;
import weir.model.Answers;
import weir.model.UsageException;
import weir.service.QueueProbe;
import weir.ui.kit.Background;
import weir.ui.kit.Notices;

/** The saved connections as the window uses them: it opens them off the FX thread, and stores what is answered of them. */
record SavedQueues(SavedConnections saved, Background background, Notices notices) {
    /** Fills in what its libpq service file and the PG variables say, which the saved list leaves out. */
    void resolve(String name, Consumer<Profile> usable, Runnable unusable) {
        background.run(() -> saved.resolve(name), usable, failure -> {
            unusable.run();
            notices.error("Cannot open " + name, failure.sentence());
        });
    }

    /** Those that can be opened, the latest first. It blocks. */
    List<Profile> usable() {
        List<Profile> usable = new ArrayList<>();
        for (Profile listed : saved.all()) {
            try {
                usable.add(saved.resolve(listed.name()));
            } catch (UsageException unusable) {
                // Opening it by its name says why.
            }
        }
        return usable;
    }

    /** It blocks. A wrong answer that would stop the queue from opening is not stored. */
    void saveAnswers(Profile before, Profile login, Answers given) {
        QueueProbe.test(login);
        if (Session.isSaved(before, saved)) {
            saved.update(
                    before.name(),
                    stored -> stored.withAnswers(stored.answers().and(given)).withActions(false));
        }
    }

    /** It blocks. */
    void saveMapping(Profile before, Profile after) {
        if (Session.isSaved(before, saved)) {
            saved.update(
                    before.name(),
                    stored -> stored.withQueue(null, after.mapping())
                            .withNamedQueue(null)
                            .withActions(after.actions()));
        }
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

package weir.ui;

import javafx.scene.Node;
import weir.db.saved.Profile;
import weir.ui.welcome.WelcomeScreen;

/** What an open queue and its menu can ask of the window. */
interface WindowCommands {
    /** Blocks, so it is not for the FX thread. */
    Session attach(Profile profile);

    Workspace workspace(OpenQueue queue, Session session);

    Node menu(OpenQueue queue);

    void show(OpenQueue queue);

    void close(OpenQueue queue);

    /** The open queues stay open behind it, as behind the summary. */
    WelcomeScreen welcome();

    void summary();

    /** Opens the mapping wizard, and then the queue with what it saved. */
    void editMapping(OpenQueue queue);
}

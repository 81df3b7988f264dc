package weir.cli;

import weir.connect.Profile;

/** What a command wants the window to open on. */
public sealed interface Opening {
    /** The last connection, or the welcome screen if there is none. */
    record Last() implements Opening {}

    record Demo() implements Opening {}

    record Connection(Profile profile, boolean onWall) implements Opening {
        public Connection(Profile profile) {
            this(profile, false);
        }
    }
}

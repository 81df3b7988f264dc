package weir.service;

import weir.db.saved.Profile;
import weir.jobs.link.WeirLink;

/** What a command wants the window to open on. */
public sealed interface OpenRequest {
    /** The last connection, or the welcome screen if there is none. */
    record Last() implements OpenRequest {}

    record Demo() implements OpenRequest {}

    record Link(WeirLink link) implements OpenRequest {}

    record Connection(Profile profile, boolean onWall) implements OpenRequest {
        public Connection(Profile profile) {
            this(profile, false);
        }
    }
}

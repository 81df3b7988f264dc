package weir.team;

import org.jspecify.annotations.Nullable;
import weir.db.saved.Profile;
import weir.model.Worded;

/**
 * A connection that the team shares, and what this person has made of it. Nothing connects to it until it is accepted,
 * which saves it with the person's own login.
 *
 * @param offered as it would be saved now
 * @param sharedBy the login that published it
 * @param saved the saved connection of that name, if there is one
 */
public record TeamConnection(
        Profile offered,
        String sharedBy,
        State state,
        @Nullable Profile saved) {
    public enum State implements Worded {
        NEW,
        ACCEPTED,
        /** The saved one reads another table or mapping, or has other answers. */
        CHANGED,
        /** The saved one leads elsewhere, so accepting would send a password to a new place. */
        MOVED
    }

    /** Such as {@code db:5432 via bastion/app}, with the primary if it has one. */
    public String place() {
        Profile at = offered;
        return at.source().address() + "/" + at.source().database()
                + (at.primary() == null
                        ? ""
                        : ", with the primary " + at.primary().address());
    }
}

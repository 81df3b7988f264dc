package weir.db.saved;

import java.util.Locale;

/** Where a saved connection gets its password. If that gives none, the user is asked. */
public enum PasswordSource {
    /** Where libpq looks: the service, PGPASSWORD and the password file. */
    PGPASS,
    KEYCHAIN,
    ASK;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}

package weir.db.saved;

import java.util.Locale;

/** What tells one saved connection from another at a glance. */
public enum ProfileColour {
    NONE,
    RED,
    ORANGE,
    YELLOW,
    GREEN,
    TEAL,
    BLUE,
    PURPLE,
    PINK;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}

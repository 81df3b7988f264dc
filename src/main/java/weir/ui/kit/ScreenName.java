package weir.ui.kit;

import java.util.Locale;

/** The tabs, in their order. The Go menu and the shortcuts Ctrl+1, Ctrl+2 and so on are made from this list. */
public enum ScreenName {
    OVERVIEW,
    JOBS,
    FAILURES,
    CAPACITY,
    HEALTH,
    AUDIT,
    BREAKDOWN;

    public String title() {
        return name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT);
    }
}

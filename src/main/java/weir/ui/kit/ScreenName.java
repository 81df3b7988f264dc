package weir.ui.kit;

import java.util.Locale;

/** The tabs, in their order. */
public enum ScreenName {
    OVERVIEW,
    JOBS,
    FAILURES,
    CAPACITY,
    HEALTH,
    AUDIT;

    public String title() {
        return name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT);
    }
}

package weir.service;

import java.util.ResourceBundle;

/** The version in {@code pom.xml}. The build writes it to a resource, since loose classes have no manifest. */
public final class WeirVersion {
    private WeirVersion() {}

    public static String text() {
        return "Weir " + ResourceBundle.getBundle("weir.cli.build").getString("version");
    }
}

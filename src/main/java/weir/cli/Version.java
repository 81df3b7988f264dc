package weir.cli;

import java.util.ResourceBundle;
import picocli.CommandLine.IVersionProvider;

/** The version in {@code pom.xml}. The build writes it to a resource, since loose classes have no manifest. */
public final class Version implements IVersionProvider {
    public static String text() {
        return "Weir " + ResourceBundle.getBundle("weir.cli.build").getString("version");
    }

    @Override
    public String[] getVersion() {
        return new String[] {text()};
    }
}

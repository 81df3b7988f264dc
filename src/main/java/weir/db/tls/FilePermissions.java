package weir.db.tls;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;

/** libpq's rules on who may have access to a file of secrets. Like libpq, it checks nothing on Windows. */
public final class FilePermissions {
    private FilePermissions() {}

    public static boolean isOwnersAlone(Path file) {
        return hasMode(file, "...------");
    }

    /** A key that root owns may also be readable by its group, which is how systems give a service access to one. */
    static boolean isFitForKey(Path file) {
        return hasMode(file, "....-----");
    }

    private static boolean hasMode(Path file, String modeIfRootOwns) {
        try {
            PosixFileAttributes attributes = Files.readAttributes(file, PosixFileAttributes.class);
            return PosixFilePermissions.toString(attributes.permissions())
                    .matches(attributes.owner().getName().equals("root") ? modeIfRootOwns : "...------");
        } catch (UnsupportedOperationException notPosix) {
            return true;
        } catch (IOException unknown) {
            return false;
        }
    }
}

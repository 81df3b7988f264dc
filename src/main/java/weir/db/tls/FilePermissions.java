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
        return fits(file, "...------");
    }

    /** Root may share a key with a group, which is how systems hand one to a service. */
    static boolean isFitForKey(Path file) {
        return fits(file, "....-----");
    }

    private static boolean fits(Path file, String modeIfRoots) {
        try {
            PosixFileAttributes attributes = Files.readAttributes(file, PosixFileAttributes.class);
            return PosixFilePermissions.toString(attributes.permissions())
                    .matches(attributes.owner().getName().equals("root") ? modeIfRoots : "...------");
        } catch (UnsupportedOperationException notPosix) {
            return true;
        } catch (IOException unknown) {
            return false;
        }
    }
}

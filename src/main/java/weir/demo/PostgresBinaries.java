package weir.demo;

import io.zonky.test.db.postgres.embedded.DefaultPostgresBinaryResolver;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.compressors.xz.XZCompressorInputStream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.lang3.SystemUtils;
import weir.store.AppFolders;

/** Unpacks PostgreSQL's programs once into the user's cache, where no other user can replace them. */
public final class PostgresBinaries {
    private PostgresBinaries() {}

    /** The {@code bin} folder of the PostgreSQL that ships with Weir. The Linux package has it unpacked already. */
    public static Path bundled(AppFolders home) {
        String installed = System.getProperty("weir.demo.postgres");
        if (installed != null) {
            return Path.of(installed);
        }
        String unix = SystemUtils.IS_OS_MAC ? "Darwin" : "Linux";
        String system = SystemUtils.IS_OS_WINDOWS ? "Windows" : unix;
        return unpack(home, () -> DefaultPostgresBinaryResolver.INSTANCE.getPgBinary(system, SystemUtils.OS_ARCH));
    }

    /** The {@code bin} folder of one of zonky's {@code .txz} archives. */
    public static synchronized Path unpack(AppFolders home, IOSupplier<InputStream> archive) {
        try {
            Path folder = home.cache().toAbsolutePath().resolve("postgres-" + checksum(archive));
            if (!Files.isDirectory(folder)) {
                install(archive, folder);
            }
            return folder.resolve("bin");
        } catch (IOException failure) {
            throw ServerFolder.unwritable(home, failure);
        }
    }

    private static String checksum(IOSupplier<InputStream> archive) throws IOException {
        try (CheckedInputStream bytes = new CheckedInputStream(archive.get(), new CRC32())) {
            bytes.transferTo(OutputStream.nullOutputStream());
            return Long.toHexString(bytes.getChecksum().getValue());
        }
    }

    /** Renames a finished copy into place, so that nobody sees half of one. */
    private static void install(IOSupplier<InputStream> archive, Path folder) throws IOException {
        Path draft = ServerFolder.create(folder.resolveSibling(ServerFolder.PARENT));
        try {
            extract(archive, draft);
            Files.move(draft, folder, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException failure) {
            // Another Weir may have got there first.
            if (!Files.isDirectory(folder)) {
                throw failure;
            }
        } finally {
            FileUtils.deleteQuietly(draft.toFile());
        }
    }

    private static void extract(IOSupplier<InputStream> archive, Path folder) throws IOException {
        try (TarArchiveInputStream tar =
                new TarArchiveInputStream(new XZCompressorInputStream(new BufferedInputStream(archive.get())))) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                if (entry.isDirectory()) {
                    continue;
                }
                Path file = entry.resolveIn(folder);
                Files.createDirectories(file.getParent());
                if (entry.isSymbolicLink()) {
                    Files.createSymbolicLink(file, Path.of(entry.getLinkName()));
                } else {
                    Files.copy(tar, file);
                    file.toFile().setExecutable(file.startsWith(folder.resolve("bin")));
                }
            }
        }
    }
}

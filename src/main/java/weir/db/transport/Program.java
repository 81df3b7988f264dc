package weir.db.transport;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import weir.model.DatabaseException;
import weir.model.DatabaseException.Kind;
import weir.model.Format;
import weir.secrets.Secrets;

/** A running program, and what it writes to standard error. */
record Program(Process process, CompletableFuture<String> errors) {
    private static final int MAX_BYTES = 64 << 10;
    private static final int QUOTED_LINES = 2;
    private static final int QUOTED_LENGTH = 300;

    static Program start(ProcessBuilder command) {
        try {
            Process process = command.start();
            return new Program(process, textOf(process.getErrorStream()));
        } catch (IOException missing) {
            throw new DatabaseException(Kind.OTHER, missing.getMessage() + ". Check that it is installed.");
        }
    }

    /** The start of a stream, once it has ended. The rest is read too, or the program would block. */
    static CompletableFuture<String> textOf(InputStream stream) {
        return CompletableFuture.supplyAsync(
                () -> {
                    try (stream) {
                        String text = new String(stream.readNBytes(MAX_BYTES), StandardCharsets.UTF_8);
                        stream.transferTo(OutputStream.nullOutputStream());
                        return text;
                    } catch (IOException closed) {
                        return "";
                    }
                },
                Thread.ofPlatform().name("weir-program").daemon()::start);
    }

    /** For a program that has ended. A child that it left may hold the stream open, so this does not wait long. */
    static String await(CompletableFuture<String> text) {
        return text.completeOnTimeout("", 2, TimeUnit.SECONDS).join();
    }

    /** The last lines of what a program said, fit for a message. */
    static String quote(String errors) {
        List<String> lines =
                Secrets.hide(errors).lines().filter(line -> !line.isBlank()).toList();
        String last = lines.stream()
                .skip(Math.max(0, lines.size() - QUOTED_LINES))
                .map(line -> line.strip().replaceAll("\\.$", "") + ".")
                .collect(Collectors.joining(" "));
        return Format.printable(last.substring(0, Math.min(last.length(), QUOTED_LENGTH)));
    }

    /** Gives it that long to end by itself, and says whether it did. Otherwise it is killed, with its children. */
    boolean end(Duration patience) {
        try {
            if (process.waitFor(patience)) {
                return true;
            }
        } catch (InterruptedException hurried) {
            Thread.currentThread().interrupt();
        }
        List<ProcessHandle> children = process.descendants().toList();
        // Through its handle, since Process would also close the stream that says why it hung.
        process.toHandle().destroyForcibly();
        children.forEach(ProcessHandle::destroyForcibly);
        return false;
    }
}

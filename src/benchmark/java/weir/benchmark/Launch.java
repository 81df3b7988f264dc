package weir.benchmark;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** One run of a program, timed from outside. It reads {@code /proc}, so it needs Linux. */
final class Launch implements AutoCloseable {
    /** Seconds since the launch: by the clock, and of the program's own processor time. */
    record Time(double wall, double cpu) {}

    private static final int LIMIT_MINUTES = 5;
    private static final double TICKS_A_SECOND = 100;

    private final double childrenBefore = endedChildrenCpu();
    private final long began = System.nanoTime();
    private final Process process;
    private final BufferedReader output;

    Launch(ProcessBuilder command) throws IOException {
        process = command.start();
        output = process.inputReader();
        CompletableFuture.delayedExecutor(LIMIT_MINUTES, TimeUnit.MINUTES).execute(process::destroyForcibly);
    }

    /** Waits until the program prints that line. */
    Time until(String milestone) {
        if (output.lines().noneMatch(milestone::equals)) {
            throw new IllegalStateException("The program ended before \"" + milestone + "\"");
        }
        return soFar();
    }

    Time soFar() {
        return new Time(
                elapsed(), process.info().totalCpuDuration().orElseThrow().toMillis() / 1e3);
    }

    Time untilEnd() throws IOException {
        if (output.lines().toList().isEmpty() || process.onExit().join().exitValue() != 0) {
            throw new IllegalStateException("The program failed");
        }
        return new Time(elapsed(), endedChildrenCpu() - childrenBefore);
    }

    /** The most that was resident at any moment so far, in millions of bytes. */
    long peakMegabytes() throws IOException {
        String peak = Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
                .filter(line -> line.startsWith("VmHWM"))
                .findFirst()
                .orElseThrow();
        return Long.parseLong(peak.replaceAll("\\D", "")) * 1024 / 1_000_000;
    }

    /** With no chance to finish anything. */
    void kill() {
        process.toHandle().destroyForcibly();
    }

    private double elapsed() {
        return (System.nanoTime() - began) / 1e9;
    }

    private static double endedChildrenCpu() throws IOException {
        String[] fields = Files.readString(Path.of("/proc/self/stat")).split(" ", -1);
        return (Long.parseLong(fields[15]) + Long.parseLong(fields[16])) / TICKS_A_SECOND;
    }

    @Override
    public void close() {
        // Through the handle, which leaves the pipes open for a JVM that writes as it ends.
        process.toHandle().destroy();
        process.onExit().join();
    }
}

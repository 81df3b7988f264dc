package weir.startup;

import java.util.Arrays;
import java.util.concurrent.CompletableFuture;

/** Runs the main class that its first argument names, and prints each milestone as it passes. */
public final class Announcer {
    private Announcer() {}

    public static void main(String[] arguments) throws ReflectiveOperationException {
        Milestones milestones = new Milestones();
        CompletableFuture<Void> _ = milestones.window.thenRun(() -> System.out.println("window"));
        CompletableFuture<Void> _ = milestones.numbers.thenRun(() -> System.out.println("numbers"));
        CompletableFuture<Void> _ = milestones.charts.thenRun(() -> System.out.println("charts"));
        Class.forName(arguments[0]).getMethod("main", String[].class).invoke(null, (Object)
                Arrays.copyOfRange(arguments, 1, arguments.length));
    }
}

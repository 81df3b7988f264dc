package weir.testing;

/** For the closing of a load, which may not throw. */
public final class Threads {
    private Threads() {}

    public static void joinAll(Iterable<Thread> threads) {
        for (Thread thread : threads) {
            try {
                thread.join();
            } catch (InterruptedException interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}

package weir.demo;

/** How a document comes in. Each way has a named queue and workers of its own. */
enum Channel {
    UPLOADS("uploads", "parser-"),
    EMAIL("email", "mailroom-");

    final String queue;
    private final String workers;

    Channel(String queue, String workers) {
        this.queue = queue;
        this.workers = workers;
    }

    String worker(int number) {
        return workers + number;
    }
}

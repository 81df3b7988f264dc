package weir.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import weir.action.Operator;
import weir.action.rules.ActionTarget;
import weir.action.rules.ActionType;
import weir.db.saved.Profile;
import weir.jobs.search.JobSearch;
import weir.model.Delivery;
import weir.model.JobState;
import weir.scan.Progress;
import weir.testing.Link;
import weir.testing.TestDatabase;

/**
 * Times connecting, searching and previewing over a round trip of 300 ms, on tables so small that only the link counts.
 */
final class SlowLinkTimes {
    /** Long enough for the pool to check the connection before it is used again, as after a person's pause. */
    private static final Duration PAUSE = Duration.ofMillis(600);

    private SlowLinkTimes() {}

    static void print(BenchmarkServer server, Path home) throws IOException {
        System.out.println(
                "\n| Over 300 ms | Connect | Preview all failed | Preview one | Find an id | Find in payloads | Find nothing |\n|---|--:|--:|--:|--:|--:|--:|");
        row("`tasks.sql`, detected", server.tasks(2000, 100, 0), "scan-777", home);
        row("pg-boss", server.empty().execute(TestDatabase.fixture("pg-boss")), "user4@example.com", home);
    }

    private static void row(String title, TestDatabase database, String inPayload, Path home) throws IOException {
        try (Link link = new Link(database.owner())) {
            Profile profile = Profile.of(link.source()).withDelivery(Delivery.POLL);
            ActionTarget failed = Operator.all(JobState.FAILED);
            String key;
            try (Operator near = new Operator(home, profile)) {
                key = near.preview(ActionType.RETRY, failed).lines().getFirst().job();
            }
            link.roundTrip(Duration.ofMillis(300));
            long began = System.nanoTime();
            try (Operator far = new Operator(home, profile)) {
                System.out.printf("| %s | %.1f s |", title, (System.nanoTime() - began) / 1e9);
                time(() -> far.preview(ActionType.RETRY, failed));
                time(() -> far.preview(ActionType.RETRY, new ActionTarget.Jobs(List.of(key))));
                for (String text : List.of(key.substring(key.lastIndexOf('/') + 1), inPayload, "nothing like it")) {
                    time(() -> JobSearch.find(far.connection, text, true, Progress.NONE, _ -> {}));
                }
                System.out.println();
            }
        }
    }

    private static void time(Runnable work) {
        LockSupport.parkNanos(PAUSE.toNanos());
        long began = System.nanoTime();
        work.run();
        System.out.printf(" %.1f s |", (System.nanoTime() - began) / 1e9);
    }
}

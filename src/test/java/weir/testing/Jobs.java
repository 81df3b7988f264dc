package weir.testing;

/** What an owner's service does to the six-column table, as SQL. */
public final class Jobs {
    private Jobs() {}

    public static String arrive(int jobs) {
        return insert(jobs, "queued", 0, "clock_timestamp()");
    }

    public static String insert(int jobs, String state, int attempt, String enqueuedAt) {
        return """
                INSERT INTO parse_jobs (id, document_id, state, attempt, enqueued_at)
                SELECT gen_random_uuid(), gen_random_uuid(), '%s', %d, %s FROM generate_series(1, %d) n;
                """.formatted(state, attempt, enqueuedAt, jobs);
    }

    /** Claims the oldest queued jobs. */
    public static String claim(int jobs) {
        return move(
                jobs,
                "queued",
                "state = 'running', attempt = attempt + 1, lease_expires = now() + interval '5 minutes'");
    }

    /** Claims the oldest queued jobs and finishes them at once. */
    public static String work(int jobs, String outcome) {
        return move(jobs, "queued", "state = '" + outcome + "', attempt = attempt + 1");
    }

    public static String requeue(int jobs, String from) {
        return move(jobs, from, "state = 'queued', lease_expires = NULL");
    }

    /** Changes the oldest jobs in a state. */
    public static String move(int jobs, String from, String changes) {
        return """
                UPDATE parse_jobs SET %s
                WHERE id = ANY (ARRAY(SELECT id FROM parse_jobs WHERE state = '%s' ORDER BY enqueued_at LIMIT %d FOR UPDATE SKIP LOCKED));
                """.formatted(changes, from, jobs);
    }
}

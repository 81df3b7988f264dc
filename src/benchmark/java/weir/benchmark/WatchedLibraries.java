package weir.benchmark;

import java.util.List;
import weir.benchmark.LibraryBenchmark.Played;

/** The {@link LibraryBenchmark}'s cases for the libraries that Weir only watches. Their fixtures have the workers' steps. */
final class WatchedLibraries {
    static final List<Played> PLAYED = List.of(
            played("solid-queue", """
                    TRUNCATE solid_queue_jobs CASCADE;
                    INSERT INTO solid_queue_jobs (queue_name, class_name, active_job_id, arguments, created_at, scheduled_at, finished_at)
                    SELECT 'emails', 'MailJob', n, '{"job_class":"MailJob","arguments":[' || n || '],"executions":0,"exception_executions":{}}',
                           utc, utc, CASE WHEN :done AND n % 200 <> 7 THEN utc END FROM :million, timezone('UTC', at) utc;
                    INSERT INTO solid_queue_ready_executions (job_id, queue_name, created_at)
                    SELECT id, queue_name, created_at FROM solid_queue_jobs ORDER BY id OFFSET 990000;
                    INSERT INTO solid_queue_failed_executions (job_id, error)
                    SELECT id, '{"message":"mailbox is full"}' FROM solid_queue_jobs WHERE finished_at IS NULL ORDER BY id LIMIT 4950"""),
            played("laravel", """
                    TRUNCATE jobs;
                    INSERT INTO jobs (queue, payload, available_at, created_at)
                    SELECT 'emails', '{"uuid":"' || n || '","displayName":"Mail"}', epoch(at - now()), epoch(at - now()) FROM :million WHERE NOT :done;
                    INSERT INTO failed_jobs (uuid, queue, payload, exception, failed_at)
                    SELECT n, 'emails', '{"uuid":"' || n || '","displayName":"Mail"}', 'Exception: mailbox is full', timezone('UTC', at)
                    FROM :million WHERE :done"""),
            played("good-job", """
                    TRUNCATE good_jobs;
                    INSERT INTO good_jobs (queue_name, serialized_params, executions_count, created_at, scheduled_at, performed_at, finished_at)
                    SELECT 'emails', '{"arguments": []}', (:done)::int, utc, utc, CASE WHEN :done THEN utc END, CASE WHEN :done THEN utc END
                    FROM :million, timezone('UTC', at) utc"""),
            played("hangfire", """
                    TRUNCATE hangfire.job, hangfire.state, hangfire.jobqueue;
                    ALTER TABLE hangfire.state DROP CONSTRAINT state_jobid_fkey;
                    INSERT INTO hangfire.job (id, stateid, statename, createdat)
                    SELECT n, 3 * n + 2 * (:done)::int, CASE WHEN :done THEN 'Succeeded' ELSE 'Enqueued' END, at FROM :million;
                    INSERT INTO hangfire.state
                    SELECT 3 * j.id + step, j.id, name, j.createdat, '{"Queue": "emails", "ServerId": "worker-1"}'
                    FROM hangfire.job j, (VALUES (0, 'Enqueued'), (1, 'Processing'), (2, 'Succeeded')) steps (step, name)
                    WHERE 3 * j.id + step <= j.stateid ORDER BY 1;
                    INSERT INTO hangfire.jobqueue SELECT id, 'emails' FROM hangfire.job WHERE statename = 'Enqueued';
                    ALTER TABLE hangfire.state ADD FOREIGN KEY (jobid) REFERENCES hangfire.job;
                    SELECT setval('hangfire.job_id_seq', 1000000), setval('hangfire.state_id_seq', 3000002)"""),
            played("jobrunr", """
                    TRUNCATE jobrunr_jobs;
                    INSERT INTO jobrunr_jobs (jobasjson, state, createdat, updatedat)
                    SELECT CASE WHEN :done THEN with_state(with_state(enqueued, 'PROCESSING', utc), 'SUCCEEDED', utc) ELSE enqueued END,
                           CASE WHEN :done THEN 'SUCCEEDED' ELSE 'ENQUEUED' END, utc, utc
                    FROM :million, timezone('UTC', at) utc, with_state(NULL, 'ENQUEUED', utc) enqueued"""));

    private WatchedLibraries() {}

    private static Played played(String preset, String seed) {
        return new Played(
                preset, seed, "SELECT enqueue('emails', '0')", "SELECT quote_literal(claim())", "SELECT finish(:keys)");
    }
}

package weir.action;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.action.journal.JobChange;
import weir.action.journal.JournalEntry;
import weir.action.preview.Preview;
import weir.action.rules.ActionRequest;
import weir.action.rules.ActionTarget;
import weir.action.rules.ActionType;
import weir.db.saved.Profile;
import weir.jobs.JobFilter;
import weir.jobs.TimeParser;
import weir.jobs.search.JobSearch;
import weir.model.Dimension;
import weir.model.JobState;
import weir.model.UsageException;
import weir.scan.Progress;
import weir.testing.Cli;
import weir.testing.TestDatabase;

/** Random targets: the preview, the change and the audit entry must each equal plain SQL for what was asked. */
class TargetPropertyTest {
    /** Try others with {@code -Dweir.seed=N}. */
    private static final long SEED = Long.getLong("weir.seed", 11);

    private static final int DRAWS = Integer.getInteger("weir.draws", 24);
    private static final Instant START = Instant.parse("2020-01-06T09:00:00Z");
    private static final ZoneId ZONE = ZoneId.systemDefault();

    private static final List<String> QUEUES = List.of("ocr", "OCR", "extract", "webhooks");
    private static final List<String> TENANTS =
            List.of("tenant-3", "tenant_3", "Tenant-3", "tenant-3 ", "tenant-4", "Müller");
    private static final List<String> ERRORS =
            List.of("100%", "%", "_", "a_b", "TIMED OUT", " 30 s", "\\", "it's", "absent");
    private static final List<String> TEXTS = List.of("batch-7", "batch batch-7", "batch-70", "batch-9");

    private static final List<String> WRONG_QUEUES =
            List.of("", " ", "Ocr", "EXTRACT", " extract", "web_hooks", "webhoks");
    private static final List<String> WRONG_TENANTS =
            List.of("", "\u00a0", "tenant_4", "TENANT-4", " tenant-4", "tenant 3", "Muller", "tenant-");
    private static final List<String> EMPTY = List.of("", "  ");

    private static TestDatabase database;

    @TempDir
    Path home;

    private record Asked(
            ActionType kind,
            @Nullable String queue,
            @Nullable String tenant,
            @Nullable Instant since,
            @Nullable Instant until,
            @Nullable String error,
            @Nullable String text,
            boolean wrong) {
        JobState state() {
            return kind == ActionType.RETRY ? JobState.FAILED : JobState.QUEUED;
        }
    }

    @BeforeAll
    static void load() {
        database = TestDatabase.empty().withTasks(600, 1200, 60).execute("""
                UPDATE tasks SET
                    queue = CASE WHEN queue = 'ocr' AND id % 2 = 0 THEN 'OCR' ELSE queue END,
                    tenant = (ARRAY['tenant-3', 'tenant_3', 'Tenant-3', 'tenant-3 ', 'tenant-4', 'Müller', 'tenant-30'])[1 + id % 7],
                    payload = payload || jsonb_build_object('batch', CASE WHEN id % 11 < 8 THEN 'batch-7' ELSE 'batch-70' END),
                    status = CASE WHEN status = 'succeeded' AND id % 13 > 2 THEN 'dead' ELSE status END,
                    created_at = timestamptz '2020-01-06 09:00Z' + id * 37 % 200 * interval '0.25 s';
                UPDATE tasks SET last_error = (ARRAY['Disk 100% full', 'a_b is null', 'axb: it''s C:\\x', 'Timed out after 30 s',
                                                     'Timed out after 130 s'])[1 + id % 5]
                WHERE status IN ('dead', 'pending');
                CREATE SCHEMA kept;
                CREATE TABLE kept.copy AS SELECT id, row_to_json(tasks)::text AS was FROM tasks;
                ANALYZE""");
    }

    @AfterAll
    static void drop() {
        database.close();
    }

    @Test
    void throughTheWindowsServices() {
        check(new Random(SEED), asked -> {
            try (Operator operator = new Operator(home, profile().withNamedQueue(asked.queue()))) {
                Instant now = Instant.now();
                ActionTarget target = new ActionTarget.Matching(JobFilter.ALL
                        .withSearched(
                                asked.text() == null
                                        ? null
                                        : JobSearch.find(
                                                        operator.connection, asked.text(), true, Progress.NONE, _ -> {})
                                                .all())
                        .withStates(asked.state())
                        .with(Dimension.TENANT, asked.tenant())
                        .withSince(
                                asked.since() == null
                                        ? null
                                        : TimeParser.parse(asked.since().toString(), now, ZONE))
                        .withUntil(
                                asked.until() == null
                                        ? null
                                        : TimeParser.parse(asked.until().toString(), now, ZONE))
                        .withErrorText(asked.error()));
                Preview preview =
                        operator.actions.preview(new ActionRequest(asked.kind(), target), ZONE, Progress.NONE);
                assertThat(changed()).isEmpty();
                return Optional.of(new Done(
                        preview.changing(),
                        preview.title(),
                        preview.changing() == 0
                                ? null
                                : operator.apply(preview).entry().id()));
            } catch (UsageException refused) {
                assertRefusal(refused.getMessage());
                return Optional.empty();
            }
        });
    }

    @Test
    void throughTheCommandLine() {
        check(new Random(SEED + 1), asked -> {
            List<String> args = new ArrayList<>(List.of(
                    asked.kind().word(),
                    TestDatabase.url(database.owner()),
                    "--table",
                    "tasks",
                    "--reason",
                    "a test",
                    "--yes",
                    "--state",
                    asked.state().word()));
            List<String> options = List.of("--queue", "--tenant", "--since", "--until", "--error", "--text");
            List<@Nullable Object> values = Arrays.<@Nullable Object>asList(
                    asked.queue(), asked.tenant(), asked.since(), asked.until(), asked.error(), asked.text());
            for (int i = 0; i < options.size(); i++) {
                if (values.get(i) != null) {
                    args.addAll(List.of(options.get(i), String.valueOf(values.get(i))));
                }
            }
            Cli run = Cli.run(home, args.toArray(String[]::new));
            if (run.exitCode() == 2) {
                assertRefusal(run.err());
                return Optional.empty();
            }
            // The preview is printed before the outcome.
            Matcher previewed = Pattern.compile("([\\d,]+) jobs? will change").matcher(run.out());
            int count = previewed.find() ? Integer.parseInt(previewed.group(1).replace(",", "")) : 0;
            assertThat(run.exitCode()).as(run.toString()).isEqualTo(count == 0 ? 3 : 0);
            Matcher id = Pattern.compile("\\d{8}-\\d{6}-\\p{XDigit}{8}").matcher(run.out());
            return Optional.of(new Done(count, run.out(), count > 0 && id.find() ? id.group() : null));
        });
    }

    private record Done(
            int previewed, String said, @Nullable String actionId) {}

    private void check(Random random, Function<Asked, Optional<Done>> front) {
        int acted = 0;
        try (Operator auditor = new Operator(home, profile())) {
            for (int draw = 0; draw < DRAWS; draw++) {
                Asked asked = draw(random, draw);
                Optional<Done> done = front.apply(asked);
                List<String> changed = changed();
                restore();
                List<String> expected = asked.wrong() ? List.of() : expected(asked);
                assertThat(done.isEmpty()).as("refused %s", asked).isEqualTo(asked.wrong());
                assertThat(changed).as("changed by %s", asked).isEqualTo(expected);
                if (done.isPresent()) {
                    assertThat(done.get().previewed())
                            .as("previewed for %s", asked)
                            .isEqualTo(expected.size());
                    assertThat(done.get().said()).contains(stated(asked));
                }
                if (!expected.isEmpty()) {
                    JournalEntry entry = auditor.actions
                            .audit()
                            .search(String.valueOf(done.orElseThrow().actionId()), 1)
                            .entries()
                            .getFirst();
                    assertThat(auditor.actions.audit().changes(entry, Integer.MAX_VALUE))
                            .as("recorded for %s", asked)
                            .extracting(JobChange::job)
                            .containsExactlyInAnyOrderElementsOf(expected);
                    assertThat(entry.intent().target()).contains(stated(asked));
                    assertThat(entry.intent().queue().namedQueue()).isEqualTo(asked.queue());
                    acted++;
                }
            }
        }
        assertThat(acted).as("draws that changed a job").isGreaterThan(DRAWS / 4);
    }

    /** The first draw is a search with more matches than it shows. Every third has one empty or look-alike value. */
    private static Asked draw(Random random, int draw) {
        if (draw == 0) {
            return new Asked(ActionType.CANCEL, null, null, null, null, null, "batch-7", false);
        }
        int wrong = draw % 3 == 2 ? random.nextInt(6) : -1;
        return new Asked(
                random.nextBoolean() ? ActionType.RETRY : ActionType.CANCEL,
                wrong == 0 || wrong == 1 ? any(random, WRONG_QUEUES) : maybe(random, any(random, QUEUES)),
                wrong == 2 || wrong == 3 ? any(random, WRONG_TENANTS) : maybe(random, any(random, TENANTS)),
                maybe(random, START.plusMillis(125L * random.nextInt(160))),
                maybe(random, START.plusMillis(125L * random.nextInt(200, 400))),
                wrong == 4 ? any(random, EMPTY) : maybe(random, any(random, ERRORS)),
                wrong == 5 ? any(random, EMPTY) : maybe(random, any(random, TEXTS)),
                wrong >= 0);
    }

    private static String any(Random random, List<String> values) {
        return values.get(random.nextInt(values.size()));
    }

    private static <T> @Nullable T maybe(Random random, T value) {
        return random.nextBoolean() ? value : null;
    }

    /** What was asked, with none of Weir's code. */
    private static List<String> expected(Asked asked) {
        try (var handle = database.open()) {
            return handle.createQuery("""
                    SELECT id::text FROM tasks
                    WHERE CASE WHEN :retry THEN status = 'dead' ELSE status = 'pending' AND run_at <= now() END
                      AND queue = coalesce(:queue, queue)
                      AND tenant = coalesce(:tenant, tenant)
                      AND created_at >= coalesce(CAST(:since AS timestamptz), '-infinity')
                      AND created_at < coalesce(CAST(:until AS timestamptz), 'infinity')
                      AND position(upper(coalesce(:error, '')) IN upper(last_error)) > 0
                      AND payload ->> 'batch' = coalesce(replace(:text, 'batch ', ''), payload ->> 'batch')
                    ORDER BY tasks.id""")
                    .bind("retry", asked.kind() == ActionType.RETRY)
                    .bind("queue", asked.queue())
                    .bind("tenant", asked.tenant())
                    .bind("since", asked.since() == null ? null : asked.since().toString())
                    .bind("until", asked.until() == null ? null : asked.until().toString())
                    .bind("error", asked.error())
                    .bind("text", asked.text())
                    .mapTo(String.class)
                    .list();
        }
    }

    /** The words without which a description has left something out. */
    private static List<String> stated(Asked asked) {
        List<String> words = new ArrayList<>(List.of(asked.state().word() + " jobs"));
        Optional.ofNullable(asked.queue()).ifPresent(queue -> words.add("in the queue \"" + queue + "\""));
        Optional.ofNullable(asked.tenant()).ifPresent(words::add);
        Optional.ofNullable(asked.since()).ifPresent(time -> words.add("since " + local(time)));
        Optional.ofNullable(asked.until()).ifPresent(time -> words.add("before " + local(time)));
        Optional.ofNullable(asked.error()).ifPresent(error -> words.add("\"" + error + "\" in the error"));
        Optional.ofNullable(asked.text()).ifPresent(text -> words.add("search \"" + text + "\""));
        return words;
    }

    private static String local(Instant time) {
        OffsetDateTime local = time.atZone(ZONE).toOffsetDateTime();
        return local.toLocalDate() + " " + DateTimeFormatter.ISO_LOCAL_TIME.format(local) + " "
                + local.getOffset().getId().replace("Z", "UTC");
    }

    private static void assertRefusal(@Nullable String message) {
        assertThat(message).containsAnyOf("Did you mean", "could be", "is empty", "nothing to search for");
    }

    private static Profile profile() {
        return Profile.of(database.owner()).withQueue("tasks", null).withActions(true);
    }

    private static List<String> changed() {
        return database
                .rows(
                        "SELECT id FROM kept.copy LEFT JOIN tasks USING (id) WHERE was IS DISTINCT FROM row_to_json(tasks)::text ORDER BY id")
                .stream()
                .map(row -> String.valueOf(row.get("id")))
                .toList();
    }

    private static void restore() {
        database.execute("""
                DELETE FROM tasks USING kept.copy WHERE copy.id = tasks.id AND was <> row_to_json(tasks)::text;
                INSERT INTO tasks SELECT old.* FROM kept.copy, json_populate_record(NULL::tasks, was::json) old
                WHERE NOT EXISTS (SELECT FROM tasks WHERE tasks.id = copy.id)""");
    }
}

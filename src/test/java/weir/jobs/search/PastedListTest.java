package weir.jobs.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.action.Operator;
import weir.jobs.JobFilter;
import weir.jobs.SearchFilter;
import weir.jobs.list.JobReader;
import weir.mapping.QueueConnection;
import weir.model.Dimension;
import weir.model.Field;
import weir.scan.Progress;
import weir.scan.StepSize;
import weir.testing.Cli;
import weir.testing.Presets;
import weir.testing.TestDatabase;

/** Each line of a list is found or reported, and no limit on the results shortens what a search stands for. */
class PastedListTest {
    /** One reads by a query, and one by a scan in many steps. */
    private static final List<StepSize> EFFORTS = List.of(StepSize.USUAL, new StepSize(20, 8, 64, 70));

    private static TestDatabase tasks;

    @BeforeAll
    static void load() {
        tasks = TestDatabase.empty().withTasks(0, 1500, 0).execute("""
                UPDATE tasks SET payload = payload || '{"batch": "spring-mailing"}' WHERE id <= 500;
                UPDATE tasks SET tenant = 'Müller Söhne' WHERE id = 900""");
    }

    @AfterAll
    static void drop() {
        tasks.close();
    }

    private static SearchResult find(QueueConnection on, StepSize effort, String text) {
        return new JobSearch(on, effort, text, Progress.NONE, _ -> {}).run(true);
    }

    private static List<String> all(QueueConnection on, JobFilter filter) {
        List<String> keys = new ArrayList<>();
        new JobReader(on).walk(filter, Progress.NONE, batch -> batch.forEach(job -> keys.add(job.key())));
        return keys;
    }

    private static List<String> all(QueueConnection on, SearchResult found) {
        return all(on, JobFilter.ALL.withSearched(found.all()));
    }

    @Test
    void aMistypedUuidAndANameWithNoExtension(@TempDir Path home) {
        try (TestDatabase pipeline = TestDatabase.empty().withPipeline();
                QueueConnection on = pipeline.attachAsReader()) {
            String first = Operator.id(pipeline, "job1");
            String second = Operator.id(pipeline, "job2");
            String third = Operator.id(pipeline, "job3");
            List<String> mistyped =
                    List.of(third.substring(0, 35), "g" + third.substring(1), third.replaceFirst("-", ""));
            for (StepSize effort : EFFORTS) {
                for (String wrong : mistyped) {
                    SearchResult found =
                            find(on, effort, String.join("\n", first, wrong, second, "invoice-4", "Lost scan"));
                    assertThat(all(on, found))
                            .as(wrong)
                            .containsExactlyInAnyOrder(first, second, Operator.id(pipeline, "job4"));
                    assertThat(found.missing()).containsExactly(wrong, "Lost scan");
                    assertThat(found.all().describe()).endsWith("not found: " + wrong + ", \"Lost scan\"");
                }
            }
            String url = TestDatabase.url(pipeline.reader());
            for (List<String> words : List.of(
                    List.of(first, mistyped.getFirst(), "lost"),
                    List.of(first + ", " + mistyped.getFirst() + ", lost"))) {
                List<String> args = new ArrayList<>(List.of("find", url));
                args.addAll(words);
                assertThat(Cli.run(home, args.toArray(String[]::new)).err())
                        .contains("Not found: " + mistyped.getFirst() + ", lost.");
            }
            assertThat(Cli.run(home, "find", url, first, "lost").err()).contains("Not found: lost.");

            SearchResult message = find(on, StepSize.USUAL, "Hello,\nour document " + first + " is stuck.\ninvoice");
            assertThat(all(on, message)).containsExactly(first);
            assertThat(message.missing()).isEmpty();
        }
    }

    @Test
    void namesInAPayloadBesideIdsAndAFloodOfMatches() {
        try (QueueConnection on = tasks.attachAsReader()) {
            for (StepSize effort : EFFORTS) {
                SearchResult few = find(on, effort, "7\n99999\nscan-1400.pdf\nscan 1401\nscan-0.pdf\nnothing");
                assertThat(all(on, few)).containsExactlyInAnyOrder("7", "1400", "1401");
                assertThat(few.all().missing()).containsExactly("99999", "scan-0.pdf", "nothing");

                SearchResult many = find(on, effort, "spring-mailing\nscan-1000.pdf\nautumn-mailing");
                assertThat(many.more()).isTrue();
                assertThat(many.all().missing()).containsExactly("autumn-mailing");
                assertThat(all(on, many)).hasSize(501);
            }
        }
    }

    @Test
    void aNumberWithinANameIsNoId() {
        try (QueueConnection on = tasks.attachAsReader()) {
            SearchResult found =
                    find(on, StepSize.USUAL, "7\nlost 7\nscan 12 final copy\n8\tocr\t3\njob 9 failed after 30 s");
            assertThat(all(on, found)).containsExactlyInAnyOrder("7", "8", "9");
            assertThat(found.missing()).containsExactly("lost 7", "scan 12 final copy");
            assertThat(find(on, StepSize.USUAL, "[\n\"scan-1400\",\n\"lost\",\t\n]")
                            .missing())
                    .containsExactly("lost");
            assertThat(find(on, StepSize.USUAL, "scan-1400, scan-9999").missing())
                    .containsExactly("scan-9999");
        }
    }

    @Test
    void theCompositeKeysOfALibrary() {
        try (TestDatabase database = Presets.load("pg-boss");
                QueueConnection on = Presets.attach(database.owner(), null)) {
            List<String> keys = all(on, JobFilter.ALL).stream()
                    .filter(key -> key.startsWith("emails/"))
                    .toList();
            String bare = keys.get(1).substring("emails/".length());
            String mistyped = keys.get(2).substring("emails/".length() + 1);
            SearchResult found = find(on, StepSize.USUAL, String.join("\n", keys.getFirst(), bare, mistyped));
            assertThat(all(on, found)).containsExactlyInAnyOrderElementsOf(keys.subList(0, 2));
            assertThat(found.missing()).containsExactly(mistyped);

            ExactNameCheck names = new ExactNameCheck(on, Progress.NONE);
            names.requireIds(Field.KEY, List.of("emails/" + bare.toUpperCase(Locale.ROOT), "emails/" + mistyped));
            assertThatThrownBy(() -> names.requireIds(Field.KEY, List.of("Emails/" + bare)))
                    .hasMessageEndingWith("Did you mean \"emails/" + bare + "\"?");
        }
    }

    @Test
    void aPastedPasswordIsNotRepeated() {
        try (QueueConnection on = tasks.attachAsReader()) {
            SearchResult found = find(on, StepSize.USUAL, "7\nftp://ann:hunter2@files.example/in");
            assertThat(found.missing()).hasSize(1);
            assertThat(found.all().describe() + found.missing()).doesNotContain("hunter2");
        }
    }

    @Test
    void aSearchForATenantDoesNotReplaceTheFiltersOwn() {
        try (QueueConnection on = tasks.attachAsReader()) {
            SearchFilter underWay = new JobSearch(on, EFFORTS.getLast(), "tenant-46", Progress.NONE, _ -> {})
                    .run(false)
                    .all();
            assertThat(all(on, JobFilter.ALL.withSearched(underWay).with(Dimension.TENANT, "tenant-46")))
                    .hasSize(31);
            assertThat(all(on, JobFilter.ALL.withSearched(underWay).with(Dimension.TENANT, "tenant-4")))
                    .isEmpty();
        }
    }

    @Test
    void aDocumentIsNotMissingBecauseAnotherFillsTheResults() {
        try (TestDatabase database = TestDatabase.empty().execute("""
                        CREATE TABLE parse_jobs (id uuid PRIMARY KEY, document_id int, state text, attempt int,
                                                 lease_expires timestamptz, enqueued_at timestamptz);
                        INSERT INTO parse_jobs SELECT md5(n::text)::uuid, 1 + n / 10050, CASE WHEN n < 10050 THEN 'done' ELSE 'queued' END,
                                                      0, NULL, now()
                        FROM generate_series(1, 10050) n""");
                QueueConnection on = database.attachAsReader()) {
            SearchResult found = find(on, StepSize.USUAL, "1\n2\n3");
            assertThat(found.missing()).containsExactly("3");
            assertThat(all(on, found)).hasSize(10_050);
        }
    }

    @Test
    void aTenantTypedInPartOrWithoutAccentsGetsASuggestion() {
        try (QueueConnection on = tasks.attachAsReader()) {
            for (String typed : List.of("muller sohne", "sohne", "Müll")) {
                assertThatThrownBy(() -> new DimensionNames(on, Dimension.TENANT).resolve(typed, Progress.NONE))
                        .hasMessageEndingWith("Did you mean \"Müller Söhne\"?");
            }
            assertThat(find(on, StepSize.USUAL, "muller").names())
                    .containsExactly(new Dimension.Value(Dimension.TENANT, "Müller Söhne"));
        }
    }
}

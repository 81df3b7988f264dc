package weir.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import weir.action.Operator;
import weir.action.preview.Preview;
import weir.action.rules.ActionTarget;
import weir.action.rules.ActionType;
import weir.action.write.ActionResult;
import weir.action.write.ActionSqlText;
import weir.jobs.JobFilter;
import weir.jobs.list.JobReader;
import weir.jobs.search.JobSearch;
import weir.model.JobState;
import weir.model.Reading;
import weir.model.UsageException;
import weir.monitor.Monitor;
import weir.scan.Progress;
import weir.testing.TestDatabase;

/** What Weir promises on every mapping, checked against plain SQL that owes nothing to the mapping. */
record Contract(TestDatabase database, Operator weir, Truth truth) {
    /** The counts, the lists and a search by key. */
    void reads() {
        Map<String, String> states = truth.states(database);
        AtomicReference<Reading> latest = new AtomicReference<>();
        try (Monitor _ = Monitor.start(weir.connection, snapshot -> latest.set(snapshot.reading()))) {
            await().atMost(Duration.ofSeconds(90)).untilAsserted(() -> {
                Reading reading = latest.get();
                assertThat(reading).isNotNull();
                for (JobState state : JobState.values()) {
                    assertThat(reading.countOrZero(state))
                            .as(state.word())
                            .isEqualTo(keys(states, state).size());
                }
            });
        }
        for (JobState state : JobState.values()) {
            assertThat(listed(state)).as(state.word()).containsExactlyInAnyOrderElementsOf(keys(states, state));
        }
        String key = keys(states, JobState.QUEUED).getFirst();
        assertThat(JobSearch.find(weir.connection, key, true, Progress.NONE, _ -> {})
                        .hits())
                .anyMatch(hit -> hit.job().key().equals(key));
    }

    /** Each action on every job that is not running, then its undo, which must leave no trace. */
    void acts() {
        assertThat(weir.actions.obstacle()).isEmpty();
        assertThat(ActionSqlText.of(weir.connection.database(), weir.connection.queue())
                        .text())
                .contains("= Retry =", "= Requeue =", "= Cancel =", "= Undo =", "j.xmin = seen.version");
        Map<String, String> before = truth.states(database);
        String contents = truth.contents(database);
        List<String> idle = new ArrayList<>(before.keySet());
        idle.removeAll(keys(before, JobState.RUNNING));
        for (ActionType kind : weir.possibleActions()) {
            Preview preview = weir.preview(kind, new ActionTarget.Jobs(idle));
            Preview stale = weir.preview(kind, new ActionTarget.Jobs(idle));
            ActionResult result = weir.apply(preview);

            assertThat(result.outcome().problem()).isNull();
            assertThat(result.outcome().changed())
                    .as("%s, which skipped %s", kind.word(), result.outcome().skips())
                    .isPositive()
                    .isEqualTo(preview.changing());
            assertThat(result.outcome().changed() + result.outcome().skipped()).isEqualTo(idle.size());
            Map<String, String> after = truth.states(database);
            weir.actions
                    .audit()
                    .changes(result.entry(), idle.size())
                    .forEach(change -> assertThat(after.getOrDefault(change.job(), "deleted"))
                            .isIn(
                                    kind == ActionType.CANCEL
                                            ? List.of("cancelled", "failed", "deleted")
                                            : List.of("queued", "scheduled")));
            assertThat(weir.apply(stale).outcome().changed())
                    .as("a stale preview")
                    .isZero();
            assertThat(weir.undo(result).outcome().changed()).isEqualTo(preview.changing());
            assertThat(truth.contents(database))
                    .as("after undoing a " + kind.word())
                    .isEqualTo(contents);
            assertThat(weir.undo(result).outcome().skips()).containsOnlyKeys("already undone");
        }
    }

    /** No action takes a job from a worker that may be alive. */
    void sparesRunningJobs(String... keys) {
        for (ActionType kind : weir.possibleActions()) {
            assertThat(weir.preview(kind, new ActionTarget.Jobs(List.of(keys)))
                            .skips()
                            .keySet())
                    .isNotEmpty()
                    .isSubsetOf("live lease", "running");
        }
    }

    void refuses(String reason) {
        assertThat(weir.actions.obstacle().orElseThrow()).contains(reason);
        for (ActionType kind : ActionType.values()) {
            assertThatThrownBy(() -> weir.preview(kind, Operator.all(JobState.QUEUED)))
                    .isInstanceOf(UsageException.class)
                    .hasMessageContaining(reason);
        }
    }

    /** The keys in Weir's own list. */
    List<String> listed(JobState state) {
        List<String> listed = new ArrayList<>();
        new JobReader(weir.connection)
                .walk(
                        JobFilter.ALL.withStates(state),
                        Progress.NONE,
                        jobs -> jobs.forEach(job -> listed.add(job.key())));
        return listed;
    }

    List<String> keys(JobState state) {
        return keys(truth.states(database), state);
    }

    private static List<String> keys(Map<String, String> states, JobState state) {
        return states.entrySet().stream()
                .filter(job -> job.getValue().equals(state.word()))
                .map(Map.Entry::getKey)
                .sorted()
                .collect(Collectors.toList());
    }
}

package weir.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static weir.action.rules.ActionType.CANCEL;
import static weir.action.rules.ActionType.REQUEUE;

import com.github.kagkarlsson.scheduler.Scheduler;
import com.github.kagkarlsson.scheduler.SchedulerClient;
import com.github.kagkarlsson.scheduler.task.FailureHandler;
import com.github.kagkarlsson.scheduler.task.helper.OneTimeTask;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.postgresql.ds.PGSimpleDataSource;
import weir.action.Operator;
import weir.action.preview.Preview;
import weir.action.rules.ActionTarget;
import weir.action.write.ActionResult;
import weir.db.libpq.Source;
import weir.scan.Progress;
import weir.testing.Presets;
import weir.testing.TestDatabase;

/** Against the real db-scheduler, whose users create its table themselves. */
class DbSchedulerTest {
    @TempDir
    Path home;

    @Test
    void itsWorkerRunsARetriedTaskOnceAndACancelledOneNever() {
        try (TestDatabase database =
                Scene.withRuns().execute(TestDatabase.fixture("db-scheduler") + "; TRUNCATE scheduled_tasks")) {
            PGSimpleDataSource source = new PGSimpleDataSource();
            source.setUrl("jdbc:postgresql://" + database.owner().address() + "/"
                    + database.owner().database());
            source.setUser(database.owner().user());
            source.setPassword(database.owner().password());
            AtomicBoolean broken = new AtomicBoolean(true);
            OneTimeTask<String> task = Tasks.oneTime("mail", String.class)
                    .onFailure(new FailureHandler.OnFailureRetryLater<>(Duration.ofHours(1)))
                    .execute((instance, _) -> {
                        if (broken.get()) {
                            throw new IllegalStateException("Broken on purpose");
                        }
                        database.execute("INSERT INTO runs VALUES ('" + instance.getData() + "')");
                    });
            SchedulerClient client =
                    SchedulerClient.Builder.create(source, task).build();
            List.of("retried", "left")
                    .forEach(name -> client.scheduleIfNotExists(task.instance(name, name), Instant.now()));
            work(
                    source,
                    task,
                    () -> await().atMost(Duration.ofSeconds(90))
                            .until(() -> database.count(
                                            "SELECT count(*) FROM scheduled_tasks WHERE consecutive_failures = 1")
                                    == 2));
            broken.set(false);
            List.of("cancelled", "restored")
                    .forEach(name -> client.scheduleIfNotExists(task.instance(name, name), Instant.now()));

            try (Scene scene = Scene.of(home, database, Truth.DB_SCHEDULER, "task_instance")) {
                scene.act();
                String version = "SELECT version FROM scheduled_tasks WHERE task_instance = 'left'";
                long before = database.count(version);
                scene.weir().undo(scene.weir().act(REQUEUE, scene.job("left")));
                assertThat(database.count(version)).isEqualTo(before + 2);
                ActionResult cancel = scene.weir().act(CANCEL, scene.job("restored"));
                Preview twice = scene.weir().actions.previewUndo(cancel.entry().id(), Progress.NONE);
                scene.weir().undo(cancel);

                work(source, task, () -> scene.assertRanOnce("retried", "restored"));

                assertThatThrownBy(() -> scene.weir().apply(twice)).hasMessageContaining("Another undo");
                assertThat(scene.weir().undo(cancel).outcome().skips()).containsOnlyKeys("already undone");
            }
        }
    }

    @Test
    void pickedAndRecurringExecutionsAreLeftAloneAndTheNamedGrantsAreEnough() {
        try (TestDatabase database = Presets.load("db-scheduler")
                .execute(
                        "INSERT INTO scheduled_tasks VALUES ('report', 'recurring', NULL, now());"
                                + "UPDATE scheduled_tasks SET execution_time = now() + interval '1 hour' WHERE consecutive_failures > 0")) {
            Source role = database.reader();
            try (Operator weir = new Operator(home, role)) {
                String obstacle = weir.actions.obstacle().orElseThrow();
                database.execute(obstacle.substring(obstacle.indexOf("GRANT")));
                database.execute("GRANT UPDATE (priority) ON scheduled_tasks TO " + role.user());

                Contract contract = new Contract(database, weir, Truth.DB_SCHEDULER);
                contract.acts();
                contract.sparesRunningJobs("emails/live/1");
                assertThat(weir.preview(CANCEL, new ActionTarget.Jobs(List.of("emails/dead/1", "report/recurring")))
                                .skips())
                        .containsOnlyKeys("picked", "recurring");
            }
        }
    }

    private static void work(PGSimpleDataSource source, OneTimeTask<String> task, Runnable meanwhile) {
        Scheduler scheduler = Scheduler.create(source, task)
                .threads(2)
                .pollingInterval(Duration.ofMillis(200))
                .build();
        scheduler.start();
        try {
            meanwhile.run();
        } finally {
            scheduler.stop();
        }
    }
}

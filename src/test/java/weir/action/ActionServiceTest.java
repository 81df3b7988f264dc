package weir.action;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static weir.action.rules.ActionType.CANCEL;
import static weir.action.rules.ActionType.REQUEUE;
import static weir.action.rules.ActionType.RETRY;

import java.nio.file.Files;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jdbi.v3.core.Handle;
import org.junit.jupiter.api.Test;
import weir.action.journal.ActionOutcome;
import weir.action.journal.SkipReason;
import weir.action.preview.Preview;
import weir.action.rules.ActionTarget;
import weir.action.rules.ActionType;
import weir.action.write.ActionResult;
import weir.db.saved.Profile;
import weir.model.UsageException;
import weir.scan.Progress;

/** What each action does to jobs and pages, and what an undo takes back. */
class ActionServiceTest extends PipelineFixture {
    @Test
    void retryingAPageResetsItAloneAndResumesItsJob() {
        String fixed = "SELECT attempt, enqueued_at, last_error FROM parse_jobs WHERE id = " + job(1);
        String before = Operator.text(database, fixed);
        String untouched = contents();

        Preview preview = weir.preview(RETRY, pages(34));

        assertThat(contents()).isEqualTo(untouched);
        assertThat(preview.title()).isEqualTo("Retry page 34 of invoice-1.pdf (tenant-1)");
        assertThat(preview.placeInLine().describe(0.5)).contains("ahead of 2 waiting jobs", "about 2s");
        assertThat(weir.apply(preview).outcome().describe()).isEqualTo("1 job and 1 page changed");
        assertThat(state(1)).isEqualTo("queued");
        assertThat(pageStates()).isEqualTo("done 33, queued 179");
        assertThat(Operator.text(database, fixed)).isEqualTo(before);
        assertThat(database.count("SELECT count(*) FROM outbox")).isEqualTo(6);
    }

    @Test
    void aMixedSelectionIsCountedWithReasonsBeforeAndAfter() {
        ActionTarget all = jobs(1, 2, 3, 4, 5, 6, 7);
        Map<String, Integer> skips =
                Map.of("live lease", 1, "expired lease", 1, "already done", 1, "already queued", 1, "not found", 1);

        assertThat(weir.preview(REQUEUE, all).skips())
                .isEqualTo(Map.of("live lease", 1, "already queued", 1, "not found", 1));
        assertThat(weir.preview(CANCEL, all).skips())
                .isEqualTo(Map.of("live lease", 1, "already done", 1, "already failed", 1, "not found", 1));
        Preview retry = weir.preview(RETRY, all);
        assertThat(retry.skips()).isEqualTo(skips);
        assertThat(retry.transitions()).isEqualTo(Map.of("partial → queued", 1, "failed → queued", 1));
        ActionOutcome outcome = weir.apply(retry).outcome();
        assertThat(outcome.changed()).isEqualTo(2);
        assertThat(outcome.skips()).isEqualTo(skips);
        assertThat(Operator.text(database, "SELECT finished_at, attempt FROM parse_jobs WHERE id = " + job(4)))
                .isEqualTo("null, 5");
    }

    @Test
    void anIdCountsOnceHoweverItIsSpelled() {
        String id = Operator.id(database, "job4");
        ActionTarget target =
                new ActionTarget.Jobs(List.of(id.toUpperCase(Locale.ROOT), id.replace("-", ""), "'; DROP TABLE x"));

        assertThat(weir.act(RETRY, target).outcome().describe()).isEqualTo("1 job changed, 1 skipped (1 not found)");
    }

    @Test
    void requeueStartsOverOrRedoesTheOnePageChosen() {
        assertThat(weir.preview(REQUEUE, pages(35)).skips()).containsOnlyKeys("page unfinished");
        assertThat(weir.preview(REQUEUE, pages(999)).skips()).containsOnlyKeys("no such page");
        assertThat(weir.preview(RETRY, pages(5)).skips()).containsOnlyKeys("page not failed");

        weir.act(REQUEUE, pages(5));
        assertThat(pageStates()).isEqualTo("done 32, failed 1, queued 179");

        database.execute("UPDATE parse_jobs SET state = 'partial' WHERE id = " + job(1));
        Preview whole = weir.preview(REQUEUE, jobs(1));
        assertThat(whole.notes()).contains("Workers will parse 32 finished pages again.");
        weir.apply(whole);
        assertThat(pageStates()).isEqualTo("queued 212");
    }

    @Test
    void aPageThatADeadWorkerLeftRunningIsQueuedWithItsJob() {
        database.execute("UPDATE parse_pages SET state = 'running' WHERE page_no = 35");
        assertThat(weir.preview(RETRY, pages(34)).pages())
                .as("while the job is only paused")
                .isOne();
        database.execute("UPDATE parse_jobs SET state = 'failed' WHERE id = " + job(1));

        weir.act(RETRY, pages(34));

        assertThat(pageStates()).isEqualTo("done 33, queued 179");
    }

    @Test
    void noPageOfALiveLeaseIsTouched() {
        database.execute("UPDATE parse_jobs SET state = 'running', lease_expires = now() + interval '1 hour'");

        assertThat(weir.act(RETRY, pages(34)).outcome().skips()).containsOnlyKeys("live lease");
        assertThat(weir.act(CANCEL, pages(35)).outcome().skips()).containsOnlyKeys("live lease");
        assertThat(pageStates()).isEqualTo("done 33, failed 1, queued 178");
    }

    @Test
    void aDocumentWithACancelledPageNeverRunsOnWithoutIt() {
        weir.act(RETRY, pages(34));

        weir.act(CANCEL, pages(100, 101));

        assertThat(state(1)).isEqualTo("partial");
        assertThat(weir.preview(RETRY, jobs(1)).skips()).containsOnlyKeys("cancelled pages");
        assertThat(weir.preview(REQUEUE, pages(100)).skips()).containsOnlyKeys("cancelled pages");
        weir.act(REQUEUE, pages(100, 101));
        assertThat(state(1)).isEqualTo("queued");
        assertThat(pageStates()).isEqualTo("done 33, queued 179");
    }

    @Test
    void undoRestoresEveryValueOfEachKindOfAction() {
        String before = contents();
        for (ActionType kind : weir.possibleActions()) {
            ActionResult action = weir.act(kind, jobs(1, 4, 5, 6));
            assertThat(contents()).isNotEqualTo(before);

            ActionResult undo = weir.undo(action);

            assertThat(undo.outcome().changed()).isEqualTo(action.outcome().changed());
            assertThat(contents()).isEqualTo(before);
            assertThat(weir.undo(action).outcome().changed()).isZero();
        }
    }

    @Test
    void anUndoCanBeUndone() {
        ActionResult cancel = weir.act(CANCEL, jobs(1));
        String cancelled = contents();
        assertThat(pageStates()).isEqualTo("cancelled 178, done 33, failed 1");

        weir.undo(weir.undo(cancel));

        assertThat(contents()).isEqualTo(cancelled);
    }

    @Test
    void undoLeavesWhatHasMovedEvenIfItLooksTheSame() {
        ActionResult requeue = weir.act(REQUEUE, jobs(1, 4, 5));
        database.execute("UPDATE parse_pages SET state = 'done' WHERE page_no = 7;"
                + "UPDATE parse_jobs SET state = 'failed' WHERE id = " + job(4) + ";"
                + "UPDATE parse_jobs SET state = 'queued' WHERE id = " + job(4));

        assertThat(weir.undo(requeue).outcome().describe()).isEqualTo("1 job changed, 2 skipped (2 moved)");
        assertThat(List.of(state(1), state(4), state(5))).containsExactly("queued", "queued", "done");
    }

    @Test
    void aZombieWorkerStaysShutOutEvenAfterAnUndo() {
        ActionResult cancel = weir.act(CANCEL, jobs(3));
        weir.undo(cancel);

        assertThat(Operator.text(database, "SELECT state, lease_expires, attempt FROM parse_jobs WHERE id = " + job(3)))
                .isEqualTo("queued, null, 2");
    }

    @Test
    void theRequeueOfAnExpiredLeaseIsNotUndone() {
        ActionResult requeue = weir.act(REQUEUE, jobs(3));

        assertThat(weir.actions.previewUndo(requeue.entry().id(), Progress.NONE).skips())
                .containsOnlyKeys("lease not restored");
    }

    @Test
    void aClaimDuringTheDialogWinsWhetherItHasCommittedOrNot() {
        Preview preview = weir.preview(CANCEL, jobs(6));
        assertThat(database.count("SELECT count(*) FROM pg_stat_activity WHERE xact_start IS NOT NULL AND usename = '"
                        + role.user() + "'"))
                .isZero();
        try (Handle worker = database.open()) {
            worker.begin()
                    .execute("UPDATE parse_jobs SET state = 'running', attempt = 1,"
                            + " lease_expires = now() + interval '5 minutes' WHERE id = " + job(6));
            assertThat(weir.apply(preview).skippedLate()).containsValue(SkipReason.LOCKED);
            worker.commit();
        }
        assertThat(weir.apply(preview).outcome().skips()).isEqualTo(Map.of("moved", 1));
        assertThat(state(6)).isEqualTo("running");
    }

    @Test
    void aRequeueThatRacesAReclaimGivesExactlyOneNewRun() {
        String reclaim = "UPDATE parse_jobs SET state = 'running', attempt = attempt + 1,"
                + " lease_expires = now() + interval '5 minutes' WHERE id = " + job(3)
                + " AND (state = 'queued' OR state = 'running' AND lease_expires < now())";
        Preview preview = weir.preview(REQUEUE, jobs(3));

        database.execute(reclaim);
        ActionOutcome outcome = weir.apply(preview).outcome();
        database.execute(reclaim);

        assertThat(outcome.skips()).containsOnlyKeys("moved");
        assertThat(database.count("SELECT attempt FROM parse_jobs WHERE id = " + job(3)))
                .isEqualTo(3);
    }

    @Test
    void aLockedMovedOrDeletedRowIsToldApartAndItsJobLeftWhole() {
        Preview preview = weir.preview(REQUEUE, jobs(1, 4, 5));
        database.execute("DELETE FROM outbox; DELETE FROM parse_jobs WHERE id = " + job(4));
        try (Handle worker = database.open()) {
            worker.begin().execute("SELECT FROM parse_pages WHERE page_no = 3 FOR UPDATE");
            assertThat(weir.apply(preview).outcome().skips()).isEqualTo(Map.of("locked", 1, "gone", 1));
            worker.rollback();
        }
        database.execute("UPDATE parse_pages SET state = 'done' WHERE page_no = 35");
        assertThat(weir.apply(preview).outcome().skips()).isEqualTo(Map.of("moved", 2, "gone", 1));
        assertThat(state(1)).isEqualTo("partial");
        assertThat(pageStates()).isEqualTo("done 34, failed 1, queued 177");
    }

    @Test
    void anErrorOfThirtyMegabytesIsNeitherFetchedNorJournalled() throws Exception {
        database.execute("UPDATE parse_jobs SET last_error = repeat('x', 30000000) WHERE id = " + job(4));

        ActionResult retry = weir.act(RETRY, jobs(4));

        assertThat(weir.undo(retry).outcome().changed()).isOne();
        assertThat(Files.size(home.resolve("journal/actions/" + retry.entry().id() + ".jsonl")))
                .isLessThan(5000);
    }

    @Test
    void aReadOnlyConnectionOrAMissingReasonIsRefusedByTheService() {
        String before = contents();
        try (Operator readOnly = new Operator(home, Profile.of(role))) {
            assertThatThrownBy(() -> readOnly.act(RETRY, jobs(4)))
                    .isInstanceOf(UsageException.class)
                    .hasMessageContaining("read-only");
        }
        assertThatThrownBy(() -> weir.actions.apply(weir.preview(RETRY, jobs(4)), " \n\u00a0", Operator.unattended()))
                .hasMessageContaining("Give a reason");
        assertThat(contents()).isEqualTo(before);
    }
}

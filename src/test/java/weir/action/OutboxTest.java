package weir.action;

import static org.assertj.core.api.Assertions.assertThat;
import static weir.action.rules.ActionType.CANCEL;
import static weir.action.rules.ActionType.REQUEUE;
import static weir.action.rules.ActionType.RETRY;

import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weir.action.preview.Preview;
import weir.action.write.ActionResult;
import weir.scan.Progress;

/** Where the outbox delivers, no action leaves a job with two unpublished rows. */
class OutboxTest extends HomeMadeFixture {
    private static final String DELIVERS = ", 'outbox_delivers': true, 'outbox': {'table': 'outbox',"
            + " 'columns': {'job': 'task', 'created_at': 'created', 'published_at': 'published'}}";

    @BeforeEach
    void fill() {
        database.execute("INSERT INTO tasks VALUES (1, 'failed'), (2, 'failed'), (3, 'queued');"
                + "INSERT INTO outbox VALUES (1, now(), NULL), (2, now(), now()), (3, now(), NULL)");
        map("", WITH_CANCELLED, DELIVERS);
    }

    @ParameterizedTest
    @ValueSource(strings = {"SELECT", "CREATE INDEX ON outbox (task)"})
    void aRequeueWaitsForTheDispatcher(String index) {
        database.execute(index);

        assertThat(weir.preview(RETRY, tasks("1")).skips()).containsOnlyKeys("unpublished");
        assertThat(act(REQUEUE, "1", "2")).isEqualTo("1 job changed, 1 skipped (1 unpublished)");
        assertThat(unpublished()).isEqualTo("1, 2, 3");

        publish();
        assertThat(act(REQUEUE, "1")).isEqualTo("1 job changed");
        assertThat(unpublished()).isEqualTo("1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ", 'actions': {'cancel': {'delete': true}}"})
    void soDoesTheUndoOfACancel(String actions) {
        map("", WITH_CANCELLED, DELIVERS + actions);
        ActionResult cancel = weir.act(CANCEL, tasks("3"));

        assertThat(previewUndo(cancel).skips()).containsOnlyKeys("unpublished");

        publish();
        Preview undo = previewUndo(cancel);
        database.execute("INSERT INTO outbox VALUES (3)");
        assertThat(weir.apply(undo).outcome().skips()).containsOnlyKeys("unpublished");
        assertThat(unpublished()).isEqualTo("3");

        publish();
        assertThat(weir.undo(cancel).outcome().changed()).isOne();
        assertThat(unpublished()).isEqualTo("3");
    }

    @Test
    void anUndoThatAnnouncesNothingGoesAheadButItsOwnUndoWaits() {
        ActionResult undo = weir.undo(weir.act(RETRY, tasks("2")));

        assertThat(undo.outcome().changed()).isOne();
        assertThat(weir.undo(undo).outcome().skips()).containsOnlyKeys("unpublished");
        assertThat(unpublished()).isEqualTo("1, 2, 3");
    }

    @Test
    void aRowThatIsAddedAfterThePreviewIsFoundByTheWrite() {
        List<Preview> previews = List.of(weir.preview(REQUEUE, tasks("2")), weir.preview(RETRY, tasks("2")));

        database.execute("INSERT INTO outbox VALUES (2)");

        previews.forEach(
                preview -> assertThat(weir.apply(preview).outcome().skips()).containsOnlyKeys("unpublished"));
        assertThat(unpublished()).isEqualTo("1, 2, 3");
    }

    @Test
    void aLargeOutboxNeedsTheIndexThatThePreviewNames() {
        // Few rows to a block make it large at little cost.
        database.execute("ALTER TABLE outbox SET (fillfactor = 10), ADD body text;"
                + "INSERT INTO outbox SELECT 9, now(), now(), repeat('x', 900) FROM generate_series(1, 4200)");
        ActionResult cancel = weir.act(CANCEL, tasks("3"));
        assertThat(cancel.outcome().changed()).isOne();

        Preview retry = weir.preview(RETRY, tasks("1", "2"));
        for (Preview preview : List.of(retry, weir.preview(REQUEUE, tasks("1")), previewUndo(cancel))) {
            assertThat(weir.apply(preview).outcome().skips()).containsOnlyKeys("outbox unindexed");
        }
        assertThat(unpublished()).isEqualTo("1, 3");

        String note = retry.notes().getFirst();
        database.execute(note.substring(note.indexOf("CREATE INDEX")));
        assertThat(act(RETRY, "1", "2")).isEqualTo("1 job changed, 1 skipped (1 unpublished)");
    }

    private Preview previewUndo(ActionResult earlier) {
        return weir.actions.previewUndo(earlier.entry().id(), Progress.NONE);
    }

    private void publish() {
        database.execute("UPDATE outbox SET published = now()");
    }

    private String unpublished() {
        return Operator.text(database, "SELECT task FROM outbox WHERE published IS NULL ORDER BY 1");
    }
}

package weir.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static weir.action.rules.ActionType.CANCEL;
import static weir.action.rules.ActionType.REQUEUE;
import static weir.action.rules.ActionType.RETRY;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import weir.action.Operator;
import weir.action.rules.ActionTarget;
import weir.model.JobState;
import weir.testing.Slow;

/** The contract on each library whose worker is played by SQL. */
@Slow
class PlayedLibrariesTest {
    @TempDir
    Path home;

    @ParameterizedTest
    @EnumSource
    void aRevivedJobRunsOnceAndACancelledOneNever(PlayedLibrary library) {
        try (PlayedQueue queue = PlayedQueue.open(home, library)) {
            Contract contract = queue.contract();
            Operator weir = queue.weir();
            assertThat(weir.connection.queue().mapping().name()).isEqualTo(library.preset());
            contract.reads();
            contract.acts();

            List<String> expected = new ArrayList<>(contract.keys(JobState.QUEUED));
            String cancelled = expected.removeFirst();
            weir.act(CANCEL, new ActionTarget.Jobs(List.of(cancelled)));
            weir.undo(weir.act(CANCEL, new ActionTarget.Jobs(expected.subList(0, 1))));
            List<String> failed = new ArrayList<>(contract.keys(JobState.FAILED));
            failed.remove(cancelled);
            if (!failed.isEmpty()) {
                weir.act(RETRY, Operator.all(JobState.FAILED));
                expected.addAll(failed);
            }
            assertThat(library.work(queue.database())).containsExactlyInAnyOrderElementsOf(expected);

            if (library.truth.states(queue.database()).containsKey(cancelled)) {
                weir.act(REQUEUE, new ActionTarget.Jobs(List.of(cancelled)));
                assertThat(library.work(queue.database())).containsExactly(cancelled);
            }
        }
    }
}

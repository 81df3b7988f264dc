package weir.mapping;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.mapping.index.Indexes;
import weir.mapping.index.TableBlocks;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.resolve.MappedTable;
import weir.model.Field;
import weir.model.JobState;
import weir.testing.TestDatabase;
import weir.testing.TestDatabase.Index;

class AccessPathsTest {
    @AutoClose
    private final TestDatabase database = TestDatabase.empty();

    @ParameterizedTest
    @CsvSource({"COMPOSITE, true, true, true", "PARTIAL, false, true, false", "NONE, false, false, false"})
    void tellsWhatEachIndexReaches(Index index, boolean ordered, boolean queued, boolean done) {
        try (QueueConnection connection = database.withParseJobs(100, 10, index).attachAsReader()) {
            MappedQueue queue = connection.queue();
            connection.database().read(transaction -> {
                Indexes indexes = Indexes.of(transaction, queue.jobs());
                assertThat(indexes.leadWith(Field.KEY)).isTrue();
                assertThat(indexes.leadWith(Field.STATE, Field.ENQUEUED_AT)).isEqualTo(ordered);
                assertThat(indexes.reach(transaction, queue.inState(JobState.QUEUED)))
                        .isEqualTo(queued);
                assertThat(indexes.reach(transaction, queue.inState(JobState.DONE)))
                        .isEqualTo(done);
                return null;
            });
        }
    }

    @Test
    void anIndexThatOnlyMentionsTheStateReachesNothing() {
        database.withParseJobs(100, 10, Index.NONE)
                .execute("CREATE INDEX \"By document.\" ON parse_jobs (document_id, state)");
        try (QueueConnection connection = database.attachAsReader()) {
            MappedQueue queue = connection.queue();
            boolean reached = connection
                    .database()
                    .read(transaction ->
                            Indexes.of(transaction, queue.jobs()).reach(transaction, queue.inState(JobState.QUEUED)));
            assertThat(reached).isFalse();
        }
    }

    @Test
    void stepsOfBlocksMeetEveryRowOnce() {
        try (QueueConnection connection =
                database.withParseJobs(5000, 40, Index.NONE).attachAsReader()) {
            MappedTable jobs = connection.queue().jobs();
            TableBlocks blocks = connection.database().read(transaction -> TableBlocks.of(transaction, jobs));
            long rows = 0;
            int steps = 0;
            for (TableBlocks.Step step = blocks.step(0, 7); ; step = blocks.step(step.next(), 7)) {
                rows += database.count("SELECT count(*) FROM " + jobs.from() + " WHERE " + step.predicate());
                steps++;
                if (step.last()) {
                    break;
                }
            }
            assertThat(rows).isEqualTo(5100);
            assertThat(steps).isEqualTo(Math.ceilDiv(blocks.total(), 7));
        }
    }
}

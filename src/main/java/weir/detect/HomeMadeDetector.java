package weir.detect;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weir.connect.Database;
import weir.mapping.Detector;
import weir.mapping.MappedQueue;
import weir.mapping.Mapping;
import weir.queue.Delivery;

/** Maps a home-made queue unaided, where nothing that bears on a number is in doubt. */
public final class HomeMadeDetector implements Detector {
    @Override
    public Optional<Mapping> detect(Database database, @Nullable String table, @Nullable Delivery answer) {
        Survey survey = new Survey(database);
        return survey.choose(table)
                .map(found ->
                        survey.examine(found).propose(Answers.NONE.with(answer)).settled());
    }

    @Override
    public Optional<String> whyReadOnly(Database database, MappedQueue queue, @Nullable Delivery answer) {
        Survey survey = new Survey(database);
        Table table = survey.choose(queue.jobs().relation().sql()).orElseThrow();
        return new MappingFileCheck(survey.examine(table), queue).whyReadOnly(answer);
    }
}

package weir.detect;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weir.connect.Database;
import weir.mapping.Detector;
import weir.mapping.Mapping;

/** Maps a home-made queue unaided, where nothing that bears on a number is in doubt. */
public final class HomeMadeDetector implements Detector {
    @Override
    public Optional<Mapping> detect(Database database, @Nullable String table) {
        Survey survey = new Survey(database);
        return survey.choose(table)
                .map(found -> survey.examine(found).propose(Answers.NONE).settled());
    }
}

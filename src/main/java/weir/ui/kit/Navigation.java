package weir.ui.kit;

import java.util.Map;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;
import weir.jobs.JobFilter;
import weir.model.Answers;
import weir.model.Dimension;
import weir.scale.TimeRange;

/** How one screen leads to another without knowing it. */
public interface Navigation {
    void open(ScreenName screen);

    void showJobs(JobFilter filter);

    /** Opens the Breakdown on a finding's place. */
    void showPlace(Map<Dimension, String> place);

    /** Opens the Breakdown on a recorded range. */
    void showBreakdown(TimeRange range);

    /** Narrows every screen to one named queue, or to none for null. */
    void chooseQueue(@Nullable String name);

    /** The kind, tenant and so on that every screen keeps to; empty for none. */
    ObservableValue<Map<Dimension, String>> narrowing();

    /** Narrows every screen to one name in a dimension, or lifts that for null. The watch goes on as it is. */
    void narrow(Dimension dimension, @Nullable String name);

    /** Opens one job, by its key as text. */
    void showJob(String key);

    /** Opens the queue again with that answer about its table, which a saved connection keeps. */
    void answer(Answers answer);

    void editMapping();
}

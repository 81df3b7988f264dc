package weir.ui.kit;

import weir.jobs.JobFilter;
import weir.model.Answers;

/** How one screen leads to another without knowing it. */
public interface Navigation {
    void open(ScreenName screen);

    void showJobs(JobFilter filter);

    /** Opens one job, by its key as text. */
    void showJob(String key);

    /** Opens the queue again with that answer about its table, which a saved connection keeps. */
    void answer(Answers answer);

    void editMapping();
}

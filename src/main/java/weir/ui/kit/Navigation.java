package weir.ui.kit;

import weir.jobs.JobFilter;

/** How one screen leads to another without knowing it. */
public interface Navigation {
    void open(ScreenName screen);

    void showJobs(JobFilter filter);

    /** Opens one job, by its key as text. */
    void showJob(String key);
}

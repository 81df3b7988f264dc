package weir.metrics;

import weir.model.Dimension;
import weir.model.Worded;

/** Everything that is served. The names are public: dashboards and alerting rules depend on them. */
enum Metric implements Worded {
    UP("1 while the queue is being read. At 0, none of its numbers are served."),
    READING_AGE_SECONDS("Time since the queue was last read."),
    EXACT("1 if the numbers of that part are exact and current, and 0 if they are only close."),
    JOBS("Jobs in each state."),
    COUNT_AGE_SECONDS("Time since the count of that state was true."),
    BACKLOG_JOBS("Jobs that a worker could claim now."),
    WORKING_JOBS("Running jobs that are not stuck."),
    STUCK_JOBS("Running jobs that are past their lease or timeout."),
    BACKING_OFF_JOBS("Scheduled jobs that have had an attempt."),
    OLDEST_WAIT_SECONDS("The longest that a job of the backlog has been claimable."),
    RUN_P50_SECONDS("The median run time of the attempts that ended in the last minute."),
    RUN_P95_SECONDS("The 95th percentile of the run times of the attempts that ended in the last minute."),
    MOVES_TOTAL("Moves of jobs since the recorder started."),
    DRAIN_SECONDS("Time until the backlog is cleared, while it is shrinking."),
    OUTBOX_ROWS("Outbox rows that are not yet published."),
    OUTBOX_OLDEST_SECONDS("The age of the oldest of the unpublished outbox rows."),
    SEVERITY("1 for the severity of the verdict, and 0 for the others."),
    FINDINGS("Findings that hold now."),
    ALERTS("Active alerts."),
    UNSENT_MESSAGES("Messages that wait for one of the queue's routes to take them."),
    STANDBY_LAG_SECONDS("How far the standby that is read lags behind its primary."),
    DATABASE_LOAD_RATIO("The share of one database core that watching has taken lately.");

    final String help;

    Metric(String help) {
        this.help = help;
    }

    /** Kinds slice the same jobs as named queues do. Under one name, a sum would count each job twice. */
    String nameBy(Dimension dimension) {
        return "weir_" + (dimension == Dimension.QUEUE ? "" : dimension.word() + "_") + word();
    }
}

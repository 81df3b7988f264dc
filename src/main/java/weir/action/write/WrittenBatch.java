package weir.action.write;

import java.util.List;
import java.util.Map;
import weir.action.journal.JobChange;
import weir.action.journal.SkipReason;

/**
 * What one transaction has written and not yet committed.
 *
 * @param transaction the id under which the server will remember whether it committed
 */
record WrittenBatch(long transaction, List<JobChange> changes, Map<String, SkipReason> skipped) {}

package weir.mapping.detect;

import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;
import weir.db.catalog.Relation.Category;
import weir.db.catalog.Relation.Column;
import weir.mapping.detect.words.ColumnRole;
import weir.mapping.detect.words.ColumnRoles;
import weir.mapping.spec.StuckRule;
import weir.model.Answers;
import weir.model.Answers.Setting;
import weir.model.Field;
import weir.model.UsageException;

/** The part of a proposal that says when a job with no lease is stuck. It adds to the proposal's mapping and settings. */
record TimeoutProposal(
        TableEvidence jobs,
        ColumnRoles roles,
        ColumnFinder columns,
        Answers answers,
        ObjectNode mapping,
        Map<Setting, Guess<String>> settings) {
    /** Returns the column that running jobs are timed from, if a timeout is set. */
    Optional<Column> propose() {
        Optional<String> after = answers.get(Setting.STUCK_AFTER);
        if (columns.has(Field.LEASE_EXPIRES)) {
            if (after.isPresent()) {
                throw new UsageException(
                        jobs.table().fullName() + " has a lease column, which tells when a job is stuck."
                                + " Leave the timeout out, or leave the lease out.");
            }
            return Optional.empty();
        }
        Optional<Column> since = answers.get(Setting.STUCK_SINCE)
                .map(jobs.table()::requireColumn)
                .or(() -> roles
                        .all(
                                ColumnRole.HEARTBEAT,
                                ColumnRole.LOCKED,
                                ColumnRole.STARTED_AT,
                                ColumnRole.UPDATED,
                                ColumnRole.ENQUEUED_AT)
                        .stream()
                        .filter(columns::isTime)
                        .findFirst());
        if (since.filter(columns::isTime).isEmpty()) {
            if (after.isPresent()) {
                throw new UsageException("A timeout needs a column with the time from which a running job is timed.");
            }
            return Optional.empty();
        }
        Column column = since.orElseThrow();
        settings.put(Setting.STUCK_SINCE, timedFrom(column));
        settings.put(
                Setting.STUCK_AFTER,
                after.map(Guess::chosen)
                        .orElse(Guess.likely(
                                "", "There is no lease, so no job counts as stuck until you set a timeout.")));
        after.ifPresent(allowance -> mapping.putPOJO(
                "stuck",
                new StuckRule(
                        jobs.sample().timestamp(column),
                        allowance.strip(),
                        roles.get(ColumnRole.HEARTBEAT).equals(since),
                        false)));
        return after.map(_ -> column);
    }

    private Guess<String> timedFrom(Column column) {
        boolean chosen = answers.get(Setting.STUCK_SINCE).isPresent();
        String why = chosen ? "You chose this." : "The last sign of life that a running job's row gives.";
        if (columns.is(Field.ENQUEUED_AT, column) || columns.is(Field.READY_AT, column)) {
            why = "This counts the wait too.";
        }
        return new Guess<>(
                column.name(), chosen ? Guess.Certainty.CHOSEN : Guess.Certainty.LIKELY, why + effectOnActions(column));
    }

    /** What {@link weir.mapping.resolve.ClaimDeadline} will make of a timeout from that column: a sentence if it
     * delays or bars an action, and otherwise nothing. */
    private String effectOnActions(Column since) {
        if (!roles.has(ColumnRole.STATE) || columns.is(Field.STARTED_AT, since)) {
            return "";
        }
        String watched =
                "a stuck job can be requeued or cancelled once two previews, a whole timeout apart, have found it unchanged.";
        boolean integer = since.category() == Category.INTEGER;
        if (columns.is(Field.ENQUEUED_AT, since) || (columns.is(Field.READY_AT, since) && !integer)) {
            return " So " + watched;
        }
        if (integer) {
            return " It may be older than the claim, so no action takes a stuck job unless \"stuck\" has \"set_at_claim\".";
        }
        return columns.has(Field.STARTED_AT)
                ? " An action also waits until the timeout has passed since the job's start."
                : " It may be older than the claim, so " + watched;
    }
}

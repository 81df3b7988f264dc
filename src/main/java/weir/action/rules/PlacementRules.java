package weir.action.rules;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.resolve.MappedTable;
import weir.mapping.spec.ActionsMapping.Recipe;
import weir.model.Doubt;
import weir.model.Field;
import weir.model.JobState;

/** Whether a queue lets Weir change when its waiting jobs run, as Hold and Run next do. */
record PlacementRules(MappedQueue queue, ActionType type) {
    /** Why it does not, or null if it does. */
    @Nullable
    String refusal() {
        MappedTable jobs = queue.jobs();
        if (queue.delivery().needsOutbox()) {
            return "Workers get these jobs from a broker, so nothing in the table decides when they run.";
        }
        if (!jobs.has(Field.READY_AT) && !(type.move() == Move.HURRY && ordersByPriority())) {
            return queue.name()
                    + (type.move() == Move.HURRY
                            ? " has no priority or ready time that puts a job first. Map \"priority\" and \"claim_order\", or \"ready_at\"."
                            : " has no ready time that keeps a job from workers. Map one as \"ready_at\".");
        }
        if (jobs.isStored(Field.READY_AT)) {
            String column = jobs.definition(Field.READY_AT).name();
            if (jobs.isStored(Field.ENQUEUED_AT)
                    && jobs.definition(Field.ENQUEUED_AT).name().equals(column)) {
                return "The ready time of " + queue.name() + " is its enqueue time, which Weir never rewrites.";
            }
            for (Doubt doubt : queue.doubts()) {
                if (column.equals(doubt.column())) {
                    return doubt.withCure();
                }
            }
        }
        Recipe stated = type.statedRecipe(queue.mapping());
        boolean unsaid = stated == null ? needsRecipe() : !stated.changesRow() && isReadyTimeComputed();
        return unsaid
                ? "The mapping's \"actions\" do not say how to " + type.word() + " a job of " + queue.name() + "."
                : null;
    }

    /** Whether anything suggests that a plain UPDATE would not do, or is not wanted. */
    private boolean needsRecipe() {
        Recipe retry = ActionType.RETRY.recipe(queue.mapping());
        Recipe cancel = ActionType.CANCEL.recipe(queue.mapping());
        // Where a state of its own holds the jobs that are not due, workers need not test the time of a queued one.
        boolean timeMayBeIgnored = type.move() == Move.POSTPONE
                && !queue.jobs().valuesOf(List.of(JobState.SCHEDULED)).isEmpty();
        return isReadyTimeComputed()
                || !queue.jobs().isStored(Field.STATE)
                || timeMayBeIgnored
                || retry.call() != null
                || (retry.readOnly() != null && cancel.readOnly() != null);
    }

    private boolean ordersByPriority() {
        return queue.jobs().isStored(Field.PRIORITY)
                && queue.claimOrder()
                        .flatMap(order -> order.term(Field.PRIORITY))
                        .isPresent();
    }

    private boolean isReadyTimeComputed() {
        return queue.jobs().has(Field.READY_AT) && !queue.jobs().isStored(Field.READY_AT);
    }
}

package weir.model;

import org.jspecify.annotations.Nullable;

/**
 * How many jobs have arrived and finished since the watch began, and the current rates.
 *
 * @param arrived new jobs since the watch began; a retry is not one
 * @param completed jobs that reached done, failed or cancelled since the watch began
 * @param failed those of the completed that ended as failed
 * @param extraAttempts the attempts beyond their first that the completed jobs took
 * @param totalsExact whether the totals were counted from rows all along, not inferred from statistics
 * @param rates null until two readings are far enough apart to give a rate
 */
public record Flow(
        long arrived,
        long completed,
        long failed,
        long extraAttempts,
        boolean totalsExact,
        @Nullable Rates rates) {
    public static final Flow NONE_YET = new Flow(0, 0, 0, 0, true, null);
}

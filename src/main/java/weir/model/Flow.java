package weir.model;

import org.jspecify.annotations.Nullable;

/**
 * The moves since the watch began, and the current rates.
 *
 * @param totalsExact whether every move was read from rows, and none inferred or missed
 * @param rates null until two readings are far enough apart to give a rate
 * @param trend the rates over the last minute
 */
public record Flow(
        Moves moves,
        boolean totalsExact,
        @Nullable Rates rates,
        @Nullable Rates trend) {
    public static final Flow NONE_YET = new Flow(Moves.NONE, true, null, null);

    public long arrived() {
        return moves.arrived();
    }

    public long completed() {
        return moves.completed();
    }

    public long failed() {
        return moves.failed();
    }

    public long extraAttempts() {
        return moves.extraAttempts();
    }
}

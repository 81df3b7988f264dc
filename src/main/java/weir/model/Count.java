package weir.model;

import java.time.Instant;

/**
 * A number of jobs that says what it is.
 *
 * @param exact false when rows may have changed unseen, so that the value is only close
 * @param asOf when it was true, by the database's clock
 */
public record Count(long value, boolean exact, Instant asOf) {}

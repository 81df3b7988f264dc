package weir.model;

import java.time.Instant;

/**
 * A number of jobs, with whether it is exact and when it was counted.
 *
 * @param exact false when rows may have changed unseen, so that the value is only close
 * @param asOf when it was true, by the database's clock
 */
public record Count(long value, boolean exact, Instant asOf) {}

package weir.health;

import java.util.List;

/**
 * Something that is wrong with a queue.
 *
 * @param title what and where; it stays the same for as long as the fault lasts
 * @param effect what it does to the queue
 */
public record HealthFinding(
        Severity severity, String title, String effect, List<HealthEvidence> evidence, Remedy mend) {}

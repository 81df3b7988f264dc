package weir.model;

/** The outbox rows that the dispatcher has yet to publish. */
public record OutboxBacklog(Count size, WaitTimes ages) {}

package weir.queue;

/** The outbox rows that the dispatcher has yet to publish. */
public record Unpublished(Count size, Ages ages) {}

package weir.mapping;

/** How a mapping's jobs are retried, requeued and cancelled, where setting their state column is not enough. */
public record ActionsMapping() {}

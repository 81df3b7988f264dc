package weir.health;

import weir.model.Worded;

/** How soon a finding needs someone, most urgent first. */
public enum Severity implements Worded {
    /** The queue is stopped or can lose jobs, or soon will. */
    CRITICAL,
    /** The queue is slower than it need be, or is getting so. */
    WARNING,
    /** The workers are fine for now, but Weir is slower or sees less. */
    NOTICE
}

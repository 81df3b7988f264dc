package weir.action.rules;

import weir.action.journal.SkipReason;

/** What an action does with one job: it makes a move, or it skips the job. */
public sealed interface Decision {
    record Apply(Move move) implements Decision {}

    record Skip(SkipReason reason) implements Decision {}
}

package weir.action.write;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import weir.action.journal.ActionPlace;
import weir.action.journal.IgnoredWriteException;
import weir.action.journal.JobChange;
import weir.action.journal.SkipReason;
import weir.action.rules.RowVersion;
import weir.action.rules.SwitchChange;
import weir.db.Transaction;
import weir.mapping.action.MappedSwitch;
import weir.mapping.action.MappedSwitch.Position;
import weir.mapping.resolve.MappedQueue;

/** Pauses or resumes a named queue, if its switch still stands as previewed and no one holds its row. */
record SwitchWrite(Transaction transaction, MappedQueue queue, SwitchChange change) {
    /** Throws if the connection no longer leads to the place that was previewed. */
    WrittenBatch write(ActionPlace place) {
        long id = transaction
                .query(BatchLocks.thisServer(queue))
                .map((row, _) -> {
                    place.requireStillReached(row.getString("started"), row.getString("oids"));
                    return row.getLong("transaction");
                })
                .one();
        MappedSwitch table = change.pauseSwitch();
        String name = change.seen().queue();
        Optional<Position> locked = table.run(transaction, table.lock(), name);
        Position before = locked.or(() -> table.read(transaction, name)).orElse(null);
        if (before == null) {
            return skipped(id, SkipReason.GONE);
        }
        if (!Objects.equals(before.pausedAt(), change.seen().pausedAt())) {
            return skipped(id, SkipReason.MOVED);
        }
        if (locked.isEmpty() && before.version() != 0) {
            return skipped(id, SkipReason.LOCKED);
        }
        if (table.run(transaction, table.write(change.pause()), name).isEmpty() && before.version() == 0) {
            return skipped(id, SkipReason.MOVED);
        }
        // Read again, since a trigger or a policy may have had the last word.
        Position after = table.read(transaction, name)
                .filter(now -> now.isPaused() == change.pause())
                .orElseThrow(() -> new IgnoredWriteException(table.table().fullName()));
        table.notice(change.pause())
                .ifPresent(notice -> transaction
                        .query(notice)
                        .bind("queue", name)
                        .mapTo(Long.class)
                        .one());
        return new WrittenBatch(id, List.of(journalled(SwitchChange.row(before), SwitchChange.row(after))), Map.of());
    }

    private WrittenBatch skipped(long id, SkipReason why) {
        return new WrittenBatch(
                id, List.of(), Map.of(SwitchChange.row(change.seen()).job(), why));
    }

    private static JobChange journalled(RowVersion before, RowVersion after) {
        return new JobChange(
                before.job(),
                null,
                null,
                before.version(),
                after.version(),
                before.values(),
                after.values(),
                List.of(),
                Map.of());
    }
}

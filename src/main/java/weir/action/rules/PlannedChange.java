package weir.action.rules;

import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.action.journal.JobChange;

/**
 * The change that a preview plans for one job.
 *
 * @param pages how many of its pages change with it
 * @param pageVersions see {@link PreviewedJob.PageCounts#versions}
 * @param undone for an undo, the earlier change that it takes back
 * @param announced it gets a new outbox row
 * @param placement null unless the move {@link Move#places} the job
 */
public record PlannedChange(
        RowVersion row,
        @Nullable String document,
        Move move,
        int pages,
        long pageVersions,
        @Nullable JobChange undone,
        boolean announced,
        @Nullable Placement placement) {

    /** A row that is journalled whole may be large, so a batch takes few of them. */
    static final int WHOLE_ROW = 25;

    public static PlannedChange of(
            PreviewedJob job, Move move, PreviewedJob.PageCounts pages, @Nullable JobChange undone, boolean announced) {
        return new PlannedChange(
                job.row(), job.document(), move, pages.changing(), pages.versions(), undone, announced, null);
    }

    public PlannedChange placedAt(@Nullable Placement where) {
        return new PlannedChange(row, document, move, pages, pageVersions, undone, announced, where);
    }

    /** Takes a change back. The job is null if the change deleted it. */
    public static PlannedChange undoing(JobChange change, @Nullable PreviewedJob job, boolean announced) {
        if (job == null) {
            return new PlannedChange(
                    RowVersion.absent(change.job()), change.document(), Move.REINSERT, 0, 0, change, announced, null);
        }
        if (change.reinserted()) {
            return of(job, Move.DELETE, PreviewedJob.PageCounts.NONE, change, false);
        }
        return of(
                job,
                Move.RESTORE,
                change.pages().isEmpty() ? PreviewedJob.PageCounts.NONE : job.pages(),
                change,
                announced);
    }

    /** Whether that many pages, with that sum of versions, are the very rows that were previewed. */
    public boolean previewed(int count, long versions) {
        return count == pages && versions == pageVersions;
    }

    /** For an undo, whether no page that the action changed is missing. A trigger may have written others with them. */
    public boolean hasItsPagesAmong(List<RowVersion> locked) {
        return undone == null
                || locked.stream()
                        .map(RowVersion::page)
                        .collect(Collectors.toSet())
                        .containsAll(undone.pages().stream()
                                .flatMap(alike -> alike.numbers().stream())
                                .toList());
    }

    /** The earlier changes that those take back; none unless they are an undo's. */
    public static List<JobChange> undone(List<PlannedChange> planned) {
        return planned.stream()
                .map(PlannedChange::undone)
                .filter(Objects::nonNull)
                .toList();
    }

    /** How many rows of a batch it counts for. */
    public int weight() {
        return move == Move.DELETE || move == Move.REINSERT ? WHOLE_ROW : 1 + pages;
    }

    public String job() {
        return row.job();
    }
}

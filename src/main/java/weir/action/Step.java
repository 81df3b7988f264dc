package weir.action;

import org.jspecify.annotations.Nullable;

/**
 * What a preview promised for one job.
 *
 * @param pages how many of its pages change with it
 * @param pageVersions see {@link Seen.PageCounts#versions}
 * @param undone the change that this step takes back
 * @param announced it gets a new outbox row
 */
record Step(
        Row row,
        @Nullable String document,
        Move move,
        int pages,
        long pageVersions,
        @Nullable JobChange undone,
        boolean announced) {

    /** A row that is journalled whole may be large, so a batch takes few of them. */
    private static final int WHOLE_ROW = 25;

    static Step of(Seen job, Move move, Seen.PageCounts pages, @Nullable JobChange undone, boolean announced) {
        return new Step(job.row(), job.document(), move, pages.changing(), pages.versions(), undone, announced);
    }

    /** Whether that many pages, with that sum of versions, are the very rows that were previewed. */
    boolean previewed(int count, long versions) {
        return count == pages && versions == pageVersions;
    }

    /** How many rows of a batch it counts for. */
    int weight() {
        return move == Move.DELETE || move == Move.REINSERT ? WHOLE_ROW : 1 + pages;
    }

    String job() {
        return row.job();
    }
}

package weir.action;

import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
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
    static final int WHOLE_ROW = 25;

    static Step of(Seen job, Move move, Seen.PageCounts pages, @Nullable JobChange undone, boolean announced) {
        return new Step(job.row(), job.document(), move, pages.changing(), pages.versions(), undone, announced);
    }

    /** Whether that many pages, with that sum of versions, are the very rows that were previewed. */
    boolean previewed(int count, long versions) {
        return count == pages && versions == pageVersions;
    }

    /** For an undo, whether no page that the action changed is missing. A trigger may have written others with them. */
    boolean hasItsPagesAmong(List<Row> locked) {
        return undone == null
                || locked.stream()
                        .map(Row::page)
                        .collect(Collectors.toSet())
                        .containsAll(undone.pages().stream()
                                .flatMap(alike -> alike.numbers().stream())
                                .toList());
    }

    /** The changes that those steps take back; none unless they are an undo's. */
    static List<JobChange> undone(List<Step> steps) {
        return steps.stream().map(Step::undone).filter(Objects::nonNull).toList();
    }

    /** How many rows of a batch it counts for. */
    int weight() {
        return move == Move.DELETE || move == Move.REINSERT ? WHOLE_ROW : 1 + pages;
    }

    String job() {
        return row.job();
    }
}

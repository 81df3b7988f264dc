package weir.action;

import org.jspecify.annotations.Nullable;

/**
 * What a preview promised for one job.
 *
 * @param pages how many of its pages change with it
 * @param undone the change that this step takes back
 */
record Step(
        Row row,
        @Nullable String document,
        Move move,
        int pages,
        @Nullable JobChange undone) {

    String job() {
        return row.job();
    }
}

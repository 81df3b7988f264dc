package weir.action;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What an action did to one job and its pages, as the journal keeps it.
 *
 * @param beforeVersion the row's {@code xmin} before the change
 */
public record JobChange(
        String job,
        @Nullable String document,
        long beforeVersion,
        long afterVersion,
        Marks before,
        Marks after,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Pages> pages) {

    /** Pages that changed alike. */
    public record Pages(Marks before, Marks after, List<Long> numbers) {}

    public JobChange {
        pages = Objects.requireNonNullElse(pages, List.of());
    }

    public int pageCount() {
        return pages.stream().mapToInt(alike -> alike.numbers().size()).sum();
    }
}

package weir.cli;

import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.model.Format;

/** Lays values out in aligned columns. Control characters are made harmless, since others wrote the values. */
final class TextColumns {
    /** A longer value pushes the rest of its own line along, and no other line. */
    private static final int MAX_WIDTH = 100;

    private TextColumns() {}

    static List<String> row(@Nullable Object... values) {
        return IntStream.range(0, values.length)
                .mapToObj(column -> Format.printable(Objects.toString(values[column], "")))
                .toList();
    }

    /** One line for each row. All rows must have the same number of values. */
    static List<String> aligned(List<List<String>> rows) {
        List<StringBuilder> lines = rows.stream().map(_ -> new StringBuilder()).toList();
        for (int column = 0; !rows.isEmpty() && column < rows.getFirst().size(); column++) {
            int width = 0;
            for (List<String> row : rows) {
                width = Math.clamp(row.get(column).length(), width, MAX_WIDTH);
            }
            for (int row = 0; width > 0 && row < rows.size(); row++) {
                String value = rows.get(row).get(column);
                lines.get(row).append(value).repeat(' ', Math.max(0, width - value.length()) + 2);
            }
        }
        return lines.stream().map(line -> line.toString().stripTrailing()).toList();
    }
}

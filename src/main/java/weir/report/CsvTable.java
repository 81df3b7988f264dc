package weir.report;

import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import weir.jobs.export.Csv;
import weir.store.AtomicFile;

/** Rows to export as CSV. Cells are worked out as they are written, so a table is cheap to make on any thread. */
public record CsvTable<T>(List<T> rows, List<Column<T>> columns) implements AtomicFile.Content {
    public record Column<T>(String name, Function<T, @Nullable Object> cell) {
        /** Unknown is an empty cell, never a zero. */
        public static <T> Column<T> number(String name, ToDoubleFunction<T> measure) {
            return new Column<>(name, row -> {
                double value = measure.applyAsDouble(row);
                return Double.isFinite(value) ? plain(value) : null;
            });
        }

        /** Written with the UTC offset, since an hour repeats when the clocks go back. */
        public static <T> Column<T> time(String name, ToLongFunction<T> millis, ZoneId zone) {
            return new Column<>(
                    name,
                    row -> DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(
                            Instant.ofEpochMilli(millis.applyAsLong(row)).atZone(zone)));
        }

        private static BigDecimal plain(double value) {
            return Math.abs(value) >= 100_000
                    ? BigDecimal.valueOf(Math.round(value))
                    : new BigDecimal(new BigDecimal(value, new MathContext(6))
                            .stripTrailingZeros()
                            .toPlainString());
        }
    }

    /** The byte order mark makes spreadsheets read it as UTF-8. */
    @Override
    public void writeTo(OutputStream bytes) throws IOException {
        Writer out = new OutputStreamWriter(bytes, StandardCharsets.UTF_8);
        out.write('\uFEFF');
        Csv.row(out, columns.stream().map(Column::name).toList());
        for (T row : rows) {
            Csv.row(
                    out,
                    columns.stream().map(column -> column.cell().apply(row)).toList());
        }
        out.flush();
    }
}

package weir.ui.overview;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Label;
import weir.queue.Sample;
import weir.report.Figure;
import weir.report.Table;
import weir.report.Table.Column;
import weir.scale.Range;
import weir.scale.Unit;
import weir.ui.chart.Layer;
import weir.ui.chart.Points;
import weir.ui.chart.Series;
import weir.ui.chart.TimeChart;
import weir.ui.chart.TimeView;
import weir.ui.export.ExportMenu;
import weir.ui.kit.Card;
import weir.ui.kit.Context;
import weir.ui.kit.Parts;

/** One time chart of samples, with the remarks and the export that its card carries. */
final class ChartPanel {
    private final String title;
    private final TimeView view;
    private final Unit unit;
    private final List<Series<Sample>> series;
    private final TimeChart<Sample> chart;
    private final Label remark = Parts.label("", "muted", "small");
    private Points<Sample> points = new Points<>(List.of(), Sample::millis, Sample::reconstructed);

    ChartPanel(String title, TimeView view, Unit unit, List<Series<Sample>> series) {
        this.title = title;
        this.view = view;
        this.unit = unit;
        this.series = series;
        chart = new TimeChart<>(title, view, unit, series);
        remark.setWrapText(true);
    }

    Card card(Context context, String id, String definition, Node... controls) {
        Card card = new Card(title, chart)
                .explained(definition + "\n\nA reconstructed stretch was worked out from the table's timestamps, not"
                        + " watched, and misses deleted rows and earlier attempts.\n\n" + TimeChart.HELP)
                .beside(remark)
                .beside(controls);
        card.setId(id);
        ExportMenu.attach(context, card, title, this::table);
        return card;
    }

    /** Empty remarks are left out. */
    void show(Points<Sample> latest, List<Layer<Sample>> layers, String... remarks) {
        points = latest;
        chart.show(points, layers);
        remark.setText(Stream.of(remarks).filter(part -> !part.isEmpty()).collect(Collectors.joining(" · ")));
    }

    /** The points in view now, a column for each series. */
    private Table<Sample> table() {
        Points<Sample> shown = points;
        Range range = view.getValue();
        ZoneId zone = view.zone().getValue();
        List<Column<Sample>> columns = new ArrayList<>();
        columns.add(Column.time("Time", Sample::millis, zone));
        series.forEach(each -> columns.add(Column.number(Figure.heading(each.name(), unit), each.value())));
        columns.add(new Column<>("Origin", point -> Series.anyKnown(series, point) ? shown.origin(point) : null));
        columns.add(new Column<>(
                "Peak over the preceding (s)", point -> shown.peakSeconds().get(point.millis())));
        return new Table<>(
                shown.all().stream()
                        .filter(point -> range.contains(point.millis()))
                        .toList(),
                columns);
    }
}

package weir.ui.overview;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Label;
import weir.model.ChartSample;
import weir.report.ChartData;
import weir.report.CsvTable;
import weir.report.CsvTable.Column;
import weir.scale.ChartUnit;
import weir.scale.TimeRange;
import weir.ui.chart.ChartPoints;
import weir.ui.chart.Layer;
import weir.ui.chart.Series;
import weir.ui.chart.TimeChart;
import weir.ui.chart.TimeView;
import weir.ui.export.ExportMenu;
import weir.ui.kit.Card;
import weir.ui.kit.Nodes;
import weir.ui.kit.QueueContext;

/** One time chart of samples, with the remarks and the export that its card carries. */
final class ChartPanel extends Card {
    private final TimeView view;
    private final ChartUnit unit;
    private final List<Series<ChartSample>> series;
    private final TimeChart<ChartSample> chart;
    private final Label remark = Nodes.label("", "muted", "small");
    private ChartPoints<ChartSample> points =
            new ChartPoints<>(List.of(), ChartSample::millis, ChartSample::reconstructed);

    ChartPanel(String title, TimeView view, ChartUnit unit, List<Series<ChartSample>> series) {
        super(title);
        this.view = view;
        this.unit = unit;
        this.series = series;
        chart = new TimeChart<>(title, view, unit, series);
        setBody(chart);
        remark.setWrapText(true);
    }

    /** Fills the card's header. */
    void describe(QueueContext context, String id, String definition, Node... controls) {
        setId(id);
        explained(definition + "\n\nA reconstructed stretch was worked out from the table's timestamps, not"
                + " watched, and misses deleted rows and earlier attempts.\n\n" + TimeChart.HELP);
        beside(remark).beside(controls).beside(new ExportMenu(context, this, this::table));
    }

    /** Empty remarks are left out. */
    void show(ChartPoints<ChartSample> latest, List<Layer<ChartSample>> layers, String... remarks) {
        points = latest;
        chart.show(points, layers);
        remark.setText(Stream.of(remarks).filter(part -> !part.isEmpty()).collect(Collectors.joining(" · ")));
    }

    /** The points in view now, a column for each series. */
    private CsvTable<ChartSample> table() {
        ChartPoints<ChartSample> shown = points;
        TimeRange range = view.getValue();
        ZoneId zone = view.zone().getValue();
        List<Column<ChartSample>> columns = new ArrayList<>();
        columns.add(Column.time("Time", ChartSample::millis, zone));
        series.forEach(each -> columns.add(Column.number(ChartData.heading(each.name(), unit), each.value())));
        columns.add(new Column<>("Origin", point -> Series.anyKnown(series, point) ? shown.origin(point) : null));
        columns.add(new Column<>(
                "Peak over the preceding (s)", point -> shown.peakSeconds().get(point.millis())));
        return new CsvTable<>(
                shown.all().stream()
                        .filter(point -> range.contains(point.millis()))
                        .toList(),
                columns);
    }
}

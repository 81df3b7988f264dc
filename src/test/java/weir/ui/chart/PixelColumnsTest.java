package weir.ui.chart;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import weir.scale.TimeRange;

class PixelColumnsTest {
    record Point(long millis, double value, boolean reconstructed) {
        boolean known() {
            return !Double.isNaN(value);
        }
    }

    private static ChartPoints<Point> points(List<Point> all) {
        return new ChartPoints<>(all, Point::millis, Point::reconstructed);
    }

    @Test
    void thinningKeepsEachPixelsExtremesAndNeverJoinsAcrossABreak() {
        for (int seed = 0; seed < 50; seed++) {
            Random random = new Random(seed);
            List<Point> all = new ArrayList<>();
            for (long second = 0; second < 2000; second += random.nextInt(200) == 0 ? 100 : 1) {
                all.add(new Point(second * 1000, random.nextInt(40) == 0 ? Double.NaN : random.nextDouble(), false));
            }
            PixelColumns<Point> columns = new PixelColumns<>(points(all), new TimeRange(0, 2_000_000), 50, null);

            List<List<Point>> runs = columns.runs("value", Point::value);
            List<Point> thinned = runs.stream().flatMap(List::stream).toList();
            assertThat(thinned).hasSizeLessThanOrEqualTo(6 * 50).isSubsetOf(all);
            assertThat(extremes(thinned)).as("seed " + seed).isEqualTo(extremes(all));
            for (List<Point> run : runs) {
                for (int index = 1; index < run.size(); index++) {
                    Point left = run.get(index - 1);
                    Point right = run.get(index);
                    if (pixel(left) != pixel(right)) {
                        assertThat(all.subList(all.indexOf(left), all.indexOf(right)))
                                .allMatch(Point::known);
                    }
                }
            }
        }
    }

    @Test
    void aScrollingChartRereadsOnlyItsNewestColumnAndDrawsTheSame() {
        Random random = new Random(1);
        List<Point> all = LongStream.range(0, 3000)
                .mapToObj(second -> new Point(second * 1000, random.nextDouble(), false))
                .toList();
        PixelColumns<Point> before = null;
        for (int size = 2900; size < 3000; size++) {
            ChartPoints<Point> soFar = points(all.subList(0, size));
            TimeRange range = new TimeRange(size * 1000L - 2_000_000, size * 1000L);
            PixelColumns<Point> columns = new PixelColumns<>(soFar, range, 50, before);
            AtomicInteger read = new AtomicInteger();

            assertThat(columns.runs("value", point -> {
                        read.incrementAndGet();
                        return point.value();
                    }))
                    .isEqualTo(new PixelColumns<>(soFar, range, 50, null).runs("value", Point::value));
            assertThat(read.get()).isLessThan(before == null ? 3000 : 200);
            before = columns;
        }
    }

    private static long pixel(Point point) {
        return point.millis() / 40_000;
    }

    private static Map<Long, List<Double>> extremes(List<Point> points) {
        return points.stream()
                .filter(Point::known)
                .collect(Collectors.groupingBy(
                        PixelColumnsTest::pixel,
                        Collectors.collectingAndThen(
                                Collectors.summarizingDouble(Point::value),
                                (DoubleSummaryStatistics all) -> List.of(all.getMin(), all.getMax()))));
    }

    private final ChartPoints<Point> withOutage = points(List.of(
            new Point(10_000, 1, true),
            new Point(20_000, 2, true),
            new Point(30_000, 3, false),
            new Point(31_000, Double.NaN, false),
            new Point(60_000, 0, false),
            new Point(61_000, 0, false)));

    @Test
    void whatWasNotWatchedIsToldApartFromZero() {
        PixelColumns<Point> columns = new PixelColumns<>(withOutage, new TimeRange(0, 100_000), 500, null);

        Coverage live = Coverage.of(columns, Point::known, 62_000);
        assertThat(live.unknown()).containsExactly(new TimeRange(0, 10_000), new TimeRange(30_000, 60_000));
        assertThat(live.reconstructed()).containsExactly(new TimeRange(10_000, 30_000));
        assertThat(Coverage.of(columns, Point::known, 90_000).unknown()).endsWith(new TimeRange(61_000, 90_000));
    }

    @Test
    void theCrosshairReadsTheNearerPointButNothingInAnOutage() {
        assertThat(withOutage.at(14_000, 500, Point::known)).map(Point::value).contains(1.0);
        assertThat(withOutage.at(16_000, 500, Point::known)).map(Point::value).contains(2.0);
        assertThat(withOutage.at(50_000, 500, Point::known)).isEmpty();
        assertThat(withOutage.at(0, 500, Point::known)).isEmpty();
        assertThat(withOutage.at(61_400, 500, Point::known)).map(Point::value).contains(0.0);
    }
}

package weir.report;

import java.io.IOException;
import java.io.OutputStream;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.capacity.Burst;
import weir.capacity.CapacityReview;
import weir.capacity.HeatMap;
import weir.capacity.Replay;
import weir.capacity.Sizing;
import weir.store.AtomicFile;

/** A capacity review as one printable HTML page with no scripts or links. The template escapes every value. */
public final class HtmlReport implements AtomicFile.Content {
    record Cell(String heat, String title) {}

    record Day(String name, List<Cell> cells) {}

    record BurstRow(String began, List<String> figures, String tenants, String remark) {}

    record TenantRow(String name, String share, int bursts) {}

    private static final DateTimeFormatter DATE = DateTimeFormatter.ofPattern("d MMM uuuu, HH:mm", Locale.ENGLISH);
    private static final int FULL_WIDTH = 760;
    private static final int HALF_WIDTH = 372;
    private static final int MAX_BURSTS = 30;
    private static final int MAX_TENANTS = 8;

    private final AnsweredReview answered;
    private final CapacityReview review;
    private final @Nullable Burst replayed;
    private final int workers;

    /** Replays the burst that decides the answer, with the recommended number of workers. */
    public HtmlReport(AnsweredReview answered) {
        this(
                answered,
                answered.answer().burst(),
                answered.sizing() == null ? 0 : answered.sizing().best());
    }

    public HtmlReport(AnsweredReview answered, @Nullable Burst replayed, int workers) {
        this.answered = answered;
        this.review = answered.review();
        this.replayed = replayed;
        this.workers = workers;
    }

    @Override
    public void writeTo(OutputStream out) throws IOException {
        Map<String, @Nullable Object> page = new HashMap<>();
        page.put("answered", answered);
        page.put("period", date(review.from()) + " to " + date(review.to()) + " (" + review.zone() + ")");
        page.put("recorded", !review.trace().isEmpty());
        if (!review.trace().isEmpty()) {
            page.put(
                    "record",
                    draw(FULL_WIDTH, ReviewCharts.flow(review.trace()), ReviewCharts.backlog(review.recorded())));
        }
        addWhatIf(page);
        addHeatMap(page);
        addBursts(page);
        HtmlTemplate.write("page.html", page, out);
    }

    private String date(long millis) {
        return DATE.format(Instant.ofEpochMilli(millis).atZone(review.zone()));
    }

    /** Leaves out the charts that have nothing to show. */
    private List<SvgLayout> draw(int width, @Nullable ChartData... charts) {
        return Stream.of(charts)
                .filter(chart -> chart != null && !chart.isEmpty())
                .map(chart -> SvgLayout.of(chart, width, review.zone(), List.of()))
                .toList();
    }

    private void addWhatIf(Map<String, @Nullable Object> page) {
        Sizing sizing = answered.sizing();
        if (sizing != null && replayed != null) {
            Replay.Outcome outcome = sizing.replay(replayed, workers);
            page.put("replayed", ReviewWording.burst(replayed, review.zone()));
            page.put("outcome", ReviewWording.outcome(sizing, workers, replayed, outcome));
            page.put("whatIf", draw(FULL_WIDTH, ReviewCharts.whatIf(review.trace(), replayed, outcome)));
        }
        ChartData throughput = review.service() == null ? null : ReviewCharts.throughput(review.service());
        page.put("scaling", draw(HALF_WIDTH, answered.waits(), throughput));
    }

    private void addHeatMap(Map<String, @Nullable Object> page) {
        HeatMap map = review.heatMap();
        List<Integer> hours = IntStream.range(0, HeatMap.HOURS).boxed().toList();
        List<Day> days = new ArrayList<>();
        for (DayOfWeek day : DayOfWeek.values()) {
            List<Cell> cells = hours.stream().map(hour -> cell(map, day, hour)).toList();
            days.add(new Day(ReviewWording.day(day), cells));
        }
        page.put("hours", hours);
        page.put("days", days);
        page.put("heatKey", ReviewWording.heatKey(map));
    }

    private static Cell cell(HeatMap map, DayOfWeek day, int hour) {
        double rate = map.rate(day, hour);
        return new Cell(
                Double.isNaN(rate) ? "" : String.format(Locale.ROOT, "%.2f", ReviewWording.heat(map, rate)),
                ReviewWording.hour(map, day, hour));
    }

    private void addBursts(Map<String, @Nullable Object> page) {
        List<BurstRow> rows = Burst.largest(review.bursts(), MAX_BURSTS).stream()
                .map(burst -> new BurstRow(
                        ReviewWording.moment(burst.from(), review.zone()),
                        Stream.of(BurstMeasure.values())
                                .map(measure -> measure.text(burst))
                                .toList(),
                        ReviewWording.tenants(burst),
                        ReviewWording.remark(burst)))
                .toList();
        page.put("measures", List.of(BurstMeasure.values()));
        page.put("bursts", rows);
        page.put("found", ReviewWording.found(review, rows.size()));
        page.put("tenants", tenants());
    }

    /** Each tenant's shares of the bursts, weighted by their sizes. */
    private List<TenantRow> tenants() {
        Map<String, Double> jobs = new HashMap<>();
        Map<String, Integer> burstsLed = new HashMap<>();
        double total = 0;
        for (Burst burst : review.bursts()) {
            if (!burst.tenants().isEmpty() && burst.size() > 0) {
                total += burst.size();
                burst.tenants()
                        .forEach(share -> jobs.merge(
                                ReviewWording.tenant(share.tenant()), share.part() * burst.size(), Double::sum));
                burstsLed.merge(ReviewWording.tenant(burst.tenants().getFirst().tenant()), 1, Integer::sum);
            }
        }
        double all = total;
        return jobs.entrySet().stream()
                .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
                .limit(MAX_TENANTS)
                .map(tenant -> new TenantRow(
                        tenant.getKey(),
                        ReviewWording.percent(tenant.getValue() / all),
                        burstsLed.getOrDefault(tenant.getKey(), 0)))
                .toList();
    }
}

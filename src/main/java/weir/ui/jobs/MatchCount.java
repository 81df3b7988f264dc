package weir.ui.jobs;

import java.time.format.DateTimeFormatter;
import java.util.Optional;
import javafx.geometry.Pos;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;
import weir.jobs.JobFilter;
import weir.model.Count;
import weir.model.Format;
import weir.ui.kit.Hint;
import weir.ui.kit.Nodes;
import weir.ui.kit.QueueContext;
import weir.ui.reading.ReadTask;
import weir.ui.reading.ReadTask.Urgency;

/** How many jobs a list has. A count that takes a scan of the table waits for a click, unless the list took one too. */
final class MatchCount extends HBox {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("HH:mm:ss");
    private static final double FRESH_SECONDS = 5;

    private final QueueContext context;
    private final Pager pager;
    private final ReadTask counting;
    private final Label text = Nodes.unshrinkable("", "muted");
    private final Hyperlink countAll = Nodes.link("Count", () -> count(Urgency.AWAITED, true));
    private final Hyperlink stop = Nodes.link("Stop", this::stop);
    private JobFilter filter = JobFilter.ALL;
    private @Nullable Count count;
    private boolean asked;
    private boolean needsScan;

    MatchCount(QueueContext context, Pager pager) {
        super(4);
        this.context = context;
        this.pager = pager;
        counting = new ReadTask(context);
        setId("match-count");
        setAlignment(Pos.CENTER_LEFT);
        setMinWidth(USE_PREF_SIZE);
        Hint.set(countAll, "No index helps, so counting reads the whole table, in short steps.");
        getChildren().addAll(text, countAll, stop);
        counting.status().subscribe(_ -> draw());
    }

    /** Forgets the count, as the list is read anew. */
    void reset(JobFilter next) {
        filter = next;
        count = null;
        asked = false;
        needsScan = false;
        stop();
    }

    /** Called when the list has changed, and each second. */
    void update() {
        if (pager.isPartial() && !asked) {
            asked = true;
            count(Urgency.AWAITED, pager.scan() != null && !filter.takesAll());
        } else if (pager.isPartial() && !needsScan) {
            count(Urgency.ROUTINE, false);
        }
        draw();
    }

    void stop() {
        needsScan |= counting.status().getValue() != null;
        counting.cancel();
        draw();
    }

    private void count(Urgency urgency, boolean mayScan) {
        JobFilter wanted = filter;
        counting.start(
                urgency,
                run -> Optional.ofNullable(context.service().jobs().count(wanted, mayScan, run)),
                counted -> {
                    count = counted.orElse(count);
                    needsScan = counted.isEmpty() || !counted.get().exact();
                    draw();
                },
                // The list says what is wrong with the database. The last count stays, with its time.
                _ -> draw());
    }

    private void draw() {
        ReadTask.Status status = counting.status().getValue();
        Nodes.setShown(countAll, pager.isPartial() && needsScan && status == null);
        Nodes.setShown(stop, pager.isPartial() && status != null);
        countAll.setText(count == null ? "Count" : "Count again");
        if (!pager.isPartial()) {
            text.setText(pager.extent());
        } else if (status != null) {
            text.setText("Counting, " + Math.round(100 * Math.max(0, status.fraction())) + "%");
        } else if (count == null) {
            text.setText("At least " + Format.counted(pager.window.size(), "job"));
        } else {
            boolean old = needsScan || context.snapshot().getValue().secondsSince(count.asOf()) > FRESH_SECONDS;
            text.setText((count.exact() ? "" : "≈")
                    + Format.counted(count.value(), "job")
                    + (old
                            ? " at "
                                    + TIME.format(
                                            count.asOf().atZone(context.zone().getValue()))
                            : ""));
        }
    }
}

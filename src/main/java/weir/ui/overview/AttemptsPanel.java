package weir.ui.overview;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import javafx.geometry.HPos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import weir.jobs.AttemptRange;
import weir.jobs.JobFilter;
import weir.model.Count;
import weir.model.Format;
import weir.model.JobState;
import weir.model.Reading;
import weir.scale.ChartUnit;
import weir.ui.kit.Card;
import weir.ui.kit.Hint;
import weir.ui.kit.Navigation;
import weir.ui.kit.Nodes;
import weir.ui.kit.Placeholder;
import weir.ui.kit.StateBadge;

/** Jobs by attempt, a row to a state. Each row has its own scale, so millions of done jobs hide no dozen failures. */
final class AttemptsPanel extends Card {
    private static final List<AttemptRange> COLUMNS = List.of(
            AttemptRange.exactly(0),
            AttemptRange.exactly(1),
            AttemptRange.exactly(2),
            AttemptRange.exactly(3),
            AttemptRange.atLeast(4));

    private final Navigation navigation;
    private final GridPane grid = Nodes.styled(new GridPane(), "attempts");

    private final Label age = Nodes.label("", "muted", "small");
    private final List<Cell> cells = new ArrayList<>();
    private List<JobState> states = List.of();

    AttemptsPanel(Navigation navigation, boolean hasAttempts) {
        super("Attempts by state");
        this.navigation = navigation;
        Node none = Placeholder.empty(Feather.REPEAT, "No attempts to show", "This table has no attempt column.");
        setBody(hasAttempts ? grid : none);
        explained("Jobs by how many times a worker has claimed them. Each bar is a share of its own state."
                + " Running jobs on a high attempt may be killing their workers.");
        beside(age);
        setId("attempts");
        grid.getColumnConstraints().add(new ColumnConstraints(GridPane.USE_PREF_SIZE, -1, -1));
        for (int column = 0; column < COLUMNS.size(); column++) {
            grid.getColumnConstraints()
                    .add(new ColumnConstraints(-1, 0, Double.MAX_VALUE, Priority.ALWAYS, HPos.LEFT, true));
        }
    }

    void show(Reading reading) {
        if (grid.getParent() == null) {
            return;
        }
        if (!states.equals(reading.states())) {
            arrange(reading.states());
        }
        cells.forEach(cell -> cell.show(reading));
        Instant oldest = reading.counts().values().stream()
                .map(Count::asOf)
                .min(Comparator.naturalOrder())
                .orElse(reading.at());
        age.setText(
                OverviewWording.age(oldest, reading).map("some as of "::concat).orElse(""));
    }

    private void arrange(List<JobState> shown) {
        states = shown;
        cells.clear();
        grid.getChildren().clear();
        grid.addRow(0, Nodes.label("Attempt", "muted", "small"));
        COLUMNS.forEach(attempts -> grid.addRow(0, Nodes.label(attempts.text(), "strong", "small", "attempt-heading")));
        for (JobState state : states) {
            int row = grid.getRowCount();
            grid.addRow(row, new StateBadge(state));
            for (AttemptRange attempts : COLUMNS) {
                cells.add(new Cell(state, attempts));
                grid.addRow(row, cells.getLast());
            }
        }
    }

    private final class Cell extends VBox {
        private final JobState state;
        private final AttemptRange attempts;
        private final Label number = Nodes.unshrinkable("");
        private final ShareBar bar = new ShareBar();

        Cell(JobState state, AttemptRange attempts) {
            this.state = state;
            this.attempts = attempts;
            setId("attempt-" + state.word() + "-" + attempts.least());
            getStyleClass().addAll("attempt-cell", StateBadge.styleClass(state));
            getChildren().addAll(number, bar);
            GridPane.setVgrow(this, Priority.ALWAYS);

            Nodes.clickable(
                    this,
                    () -> navigation.showJobs(JobFilter.ALL.withStates(state).withAttempts(attempts)));
        }

        void show(Reading reading) {
            Count all = reading.counts().get(state);
            Map<Integer, Long> found = new TreeMap<>();
            reading.attempts().forEach((attempt, byState) -> {
                if (attempts.least() <= attempt && attempt <= attempts.most() && byState.getOrDefault(state, 0L) > 0) {
                    found.put(attempt, byState.getOrDefault(state, 0L));
                }
            });
            long jobs = found.values().stream().mapToLong(Long::longValue).sum();
            String about = all == null || all.exact() ? "" : "≈";
            setDisable(all == null || jobs == 0);
            number.setText(all == null ? ChartUnit.UNKNOWN : format(jobs, about));
            bar.show(jobs, all == null ? 0 : all.value());
            if (all != null) {
                setAccessibleText(about + Format.counted(jobs, state.word() + " job") + " on attempt " + attempts.text()
                        + ", " + OverviewWording.share(jobs, all.value()) + " of that state");
                Hint.set(this, getAccessibleText() + (attempts.least() == attempts.most() ? "" : breakdown(found)));
            }
        }

        private static String format(long jobs, String about) {
            if (jobs == 0) {
                return "0";
            }
            return about + (jobs < 10_000 ? Format.count(jobs) : ChartUnit.compact((double) jobs));
        }

        private static String breakdown(Map<Integer, Long> found) {
            return found.entrySet().stream()
                    .skip(Math.max(0, found.size() - 12))
                    .map(each -> "\nAttempt " + each.getKey() + ": " + Format.count(each.getValue()))
                    .collect(Collectors.joining("", found.size() > 12 ? "\nThe highest:" : "", ""));
        }
    }
}

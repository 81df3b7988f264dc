package weir.ui;

import java.time.Instant;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.layout.StackPane;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;
import weir.jobs.JobFilter;
import weir.model.Answers;
import weir.model.Dimension;
import weir.scale.TimeRange;
import weir.ui.audit.AuditScreen;
import weir.ui.breakdown.BreakdownScreen;
import weir.ui.breakdown.PlaceOverview;
import weir.ui.breakdown.RecentDetails;
import weir.ui.capacity.CapacityScreen;
import weir.ui.failures.FailuresScreen;
import weir.ui.health.HealthScreen;
import weir.ui.jobs.JobsScreen;
import weir.ui.kit.Navigation;
import weir.ui.kit.QueueContext;
import weir.ui.kit.Screen;
import weir.ui.kit.ScreenName;
import weir.ui.overview.OverviewScreen;

/** One connection's screens: builds each when it is first asked for, and keeps one in view. */
final class Screens extends StackPane implements Navigation {
    private final Map<ScreenName, Screen> built = new EnumMap<>(ScreenName.class);
    private final ObjectProperty<ScreenName> current = new SimpleObjectProperty<>(ScreenName.OVERVIEW);
    private final ObjectProperty<Map<Dimension, String>> narrowing = new SimpleObjectProperty<>(Map.of());
    private final RecentDetails recent = new RecentDetails();
    private final Consumer<@Nullable String> choose;
    private final QueueContext context;
    private final Consumer<Answers> answer;
    private final Runnable editMapping;
    private @Nullable Screen placeOverview;
    private @Nullable Screen inView;
    private @Nullable Node lastFocused;
    private Subscription whileInView = Subscription.EMPTY;

    /** The context holds this object as its navigation, so the caller gives a way to make it. */
    Screens(
            Consumer<@Nullable String> choose,
            Consumer<Answers> answer,
            Runnable editMapping,
            Function<Navigation, QueueContext> contextWith) {
        this.answer = answer;
        this.editMapping = editMapping;
        setMinSize(0, 0);
        this.choose = choose;
        context = contextWith.apply(this);
        context.snapshot().subscribe(recent::take);
        sceneProperty().flatMap(Scene::focusOwnerProperty).subscribe(owner -> {
            if (holds(owner)) {
                lastFocused = owner;
            }
        });
    }

    QueueContext context() {
        return context;
    }

    ObservableValue<ScreenName> current() {
        return current;
    }

    void startOn(ScreenName name) {
        current.set(name);
    }

    @Override
    public void open(ScreenName name) {
        Screen next = screen(name);
        if (getChildren().contains(next)) {
            return;
        }
        hide();
        inView = next;
        getChildren().add(next);
        current.set(name);
        whileInView = next.shown();
        if (next instanceof BreakdownScreen breakdown && !narrowing.get().isEmpty()) {
            breakdown.showPlace(narrowing.get());
        }
    }

    @Override
    public void showJobs(JobFilter filter) {
        // Asking for another tenant's jobs ends a narrowing that would hide them.
        narrowing.get().forEach((dimension, name) -> {
            if (!name.equals(filter.names().getOrDefault(dimension, name))) {
                narrow(dimension, null);
            }
        });
        open(ScreenName.JOBS);
        ((JobsScreen) screen(ScreenName.JOBS)).showJobs(filter);
    }

    @Override
    public void showJob(String key) {
        open(ScreenName.JOBS);
        ((JobsScreen) screen(ScreenName.JOBS)).showJob(key);
    }

    @Override
    public void answer(Answers given) {
        answer.accept(given);
    }

    @Override
    public void editMapping() {
        editMapping.run();
    }

    @Override
    public void showPlace(Map<Dimension, String> place) {
        open(ScreenName.BREAKDOWN);
        ((BreakdownScreen) screen(ScreenName.BREAKDOWN)).showPlace(place);
    }

    @Override
    public void showBreakdown(TimeRange range) {
        open(ScreenName.BREAKDOWN);
        ((BreakdownScreen) screen(ScreenName.BREAKDOWN)).showRange(range);
    }

    @Override
    public void chooseQueue(@Nullable String name) {
        choose.accept(name);
    }

    @Override
    public ObservableValue<Map<Dimension, String>> narrowing() {
        return narrowing;
    }

    @Override
    public void narrow(Dimension dimension, @Nullable String name) {
        if (dimension == Dimension.QUEUE) {
            chooseQueue(name);
        } else if (!Objects.equals(name, narrowing.get().get(dimension))) {
            narrowing.set(name == null ? Map.of() : Map.of(dimension, name));
            placeOverview =
                    name == null ? null : new PlaceOverview(context, recent, new Dimension.Value(dimension, name));
            if (inView != null) {
                open(current.get());
            }
        }
    }

    void copyLink() {
        Optional.ofNullable(inView).ifPresent(Screen::copyLink);
    }

    private Screen screen(ScreenName name) {
        if (name == ScreenName.OVERVIEW && placeOverview != null) {
            return placeOverview;
        }
        return built.computeIfAbsent(name, _ -> switch (name) {
            case OVERVIEW -> new OverviewScreen(context);
            case JOBS -> new JobsScreen(context);
            case FAILURES -> new FailuresScreen(context);
            case CAPACITY -> new CapacityScreen(context);
            case HEALTH -> new HealthScreen(context);
            case BREAKDOWN -> new BreakdownScreen(context, recent);
            case AUDIT -> new AuditScreen(context);
        });
    }

    /** Gives the focus back to the screen in view, where it last had it. */
    void focus() {
        if (lastFocused != null && holds(lastFocused)) {
            lastFocused.requestFocus();
        } else if (inView != null) {
            inView.requestFocus();
        }
    }

    private boolean holds(@Nullable Node node) {
        return node != null && (node.equals(this) || holds(node.getParent()));
    }

    Optional<Instant> frozenAt() {
        return Optional.ofNullable(inView).flatMap(Screen::frozenAt);
    }

    void hide() {
        if (inView != null) {
            whileInView.unsubscribe();
            inView = null;
            getChildren().clear();
        }
    }
}

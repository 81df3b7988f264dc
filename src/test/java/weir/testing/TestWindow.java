package weir.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Labeled;
import javafx.scene.control.TextInputControl;
import javafx.scene.image.Image;
import javafx.scene.image.PixelFormat;
import javafx.scene.text.Text;
import javafx.stage.Stage;
import javafx.stage.Window;
import javax.imageio.ImageIO;
import org.awaitility.core.ConditionFactory;
import org.testfx.api.FxRobot;
import org.testfx.api.FxToolkit;
import org.testfx.util.WaitForAsyncUtils;
import weir.db.saved.Profile;
import weir.service.OpenRequest;
import weir.store.AppFolders;
import weir.ui.EarlySession;
import weir.ui.MainWindow;
import weir.ui.kit.Preferences;
import weir.ui.kit.QueueContext;
import weir.ui.kit.Theme;

/** The real window with no display, and the robot that drives it. Classes that use it carry {@link WindowTest}. */
public final class TestWindow extends FxRobot implements AutoCloseable {
    private final List<Throwable> uncaught = new CopyOnWriteArrayList<>();
    private final MemoryKeychain keychain = new MemoryKeychain();
    private final Stage stage;
    private final MainWindow window;

    private TestWindow(AppFolders home, OpenRequest opening) {
        startJavaFx();
        Preferences preferences = new Preferences(home);
        stage = get(Stage::new);
        window = get(() -> {
            Thread.currentThread().setUncaughtExceptionHandler((_, failure) -> uncaught.add(failure));
            MainWindow opened = new MainWindow(
                    stage,
                    home,
                    preferences,
                    keychain,
                    new EarlySession(
                            home,
                            opening,
                            keychain,
                            work -> Thread.ofPlatform().daemon().start(work)));
            stage.setX(0);
            stage.setY(0);
            return opened;
        });
        targetWindow(stage);
    }

    /** Opens the window as the command line would, with its settings in that folder. */
    public static TestWindow open(Path home, OpenRequest opening) {
        return new TestWindow(AppFolders.in(home), opening);
    }

    /** Opens the window on a queue, and waits until it is attached. */
    public static TestWindow on(Path home, Profile profile) {
        TestWindow opened = open(home, new OpenRequest.Connection(profile));
        opened.context();
        return opened;
    }

    private static void startJavaFx() {
        System.setProperty("testfx.robot", "glass");
        System.setProperty("testfx.headless", "true");
        System.setProperty("prism.order", "sw");
        // TestFX would otherwise take other tests' uncaught exceptions for the window's.
        WaitForAsyncUtils.checkAllExceptions = false;
        WaitForAsyncUtils.autoCheckException = false;
        try {
            FxToolkit.registerPrimaryStage();
        } catch (TimeoutException failure) {
            throw new IllegalStateException(failure);
        }
    }

    /** Waits long enough for a busy machine. */
    public static ConditionFactory patiently() {
        return await().atMost(Duration.ofSeconds(60)).dontCatchUncaughtExceptions();
    }

    /** Reads something on the FX thread. */
    public <T> T get(Callable<T> read) {
        return WaitForAsyncUtils.waitFor(WaitForAsyncUtils.asyncFx(read));
    }

    public MemoryKeychain keychain() {
        return keychain;
    }

    public Stage stage() {
        return stage;
    }

    /** The open connection's context, once there is one. */
    public QueueContext context() {
        patiently()
                .untilAsserted(() -> assertThat(get(window::context)).as(text()).isPresent());
        return get(window::context).orElseThrow();
    }

    /** All visible text, dialogs and notifications included, a node to a line. */
    public String text() {
        return get(() -> Window.getWindows().stream()
                .flatMap(shown -> texts(laidOut(shown.getScene().getRoot())))
                .collect(Collectors.joining("\n")));
    }

    /** The visible text within the first node that a CSS selector finds, or nothing if it finds none. */
    public String text(String selector) {
        return get(() -> lookup(selector).<Node>tryQuery().stream()
                .flatMap(TestWindow::texts)
                .collect(Collectors.joining("\n")));
    }

    public TestWindow awaitText(String... parts) {
        patiently().untilAsserted(() -> assertThat(text()).contains(parts));
        return this;
    }

    /** What a test has read can then be clicked, without waiting for the next frame to place it. */
    private static Parent laidOut(Parent root) {
        root.applyCss();
        root.layout();
        return root;
    }

    private static Stream<String> texts(Node node) {
        if (!node.isVisible()) {
            return Stream.empty();
        }
        Stream<String> found = switch (node) {
            case Labeled labeled ->
                Stream.concat(
                        Optional.ofNullable(labeled.getGraphic()).stream().flatMap(TestWindow::texts),
                        Stream.ofNullable(labeled.getText()));
            case TextInputControl _ -> node.lookupAll(".text").stream().flatMap(TestWindow::texts);
            case Text text ->
                node.getStyleClass().contains("ikonli-font-icon") ? Stream.empty() : Stream.of(text.getText());
            case Parent parent -> parent.getChildrenUnmodifiable().stream().flatMap(TestWindow::texts);
            default -> Stream.empty();
        };
        return found.filter(text -> !text.isBlank());
    }

    public TestWindow resize(int width, int height) {
        interact(() -> {
            stage.setWidth(width);
            stage.setHeight(height);
        });
        return this;
    }

    public TestWindow theme(Theme theme) {
        interact(theme::apply);
        return this;
    }

    /** Saves what the main window shows as a PNG. */
    public void savePicture(Path file) {
        savePicture(stage, file);
    }

    public void savePicture(Window shown, Path file) {
        WaitForAsyncUtils.waitForFxEvents();
        Image image = get(() -> shown.getScene().snapshot(null));
        int width = (int) image.getWidth();
        int height = (int) image.getHeight();
        int[] pixels = new int[width * height];
        image.getPixelReader().getPixels(0, 0, width, height, PixelFormat.getIntArgbInstance(), pixels, 0, width);
        BufferedImage picture = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
        picture.setRGB(0, 0, width, height, pixels, 0, width);
        try {
            Files.createDirectories(file.toAbsolutePath().getParent());
            ImageIO.write(picture, "png", file.toFile());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Closes the window as its user would, and fails if anything was thrown on the FX thread meanwhile. */
    @Override
    public void close() {
        interact(() -> List.copyOf(Window.getWindows()).reversed().forEach(Window::hide));
        window.shutDown();
        assertThat(uncaught).as("thrown on the FX thread").isEmpty();
    }
}

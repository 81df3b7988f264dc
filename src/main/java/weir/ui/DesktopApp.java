package weir.ui;

import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import javafx.application.Platform;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;
import org.slf4j.LoggerFactory;
import weir.db.saved.Keychain;
import weir.service.OpenRequest;
import weir.store.AppFolders;
import weir.ui.kit.ErrorMessage;
import weir.ui.kit.Notices;
import weir.ui.kit.Preferences;

/** Starts JavaFX and shows the window. */
public final class DesktopApp {
    private static final String WITHOUT_WINDOW = " \"weir status\" and \"weir watch\" need no window.";

    /** The window cannot be shown here. The message is a sentence with the cause and the cure. */
    public static final class Unavailable extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private Unavailable(String sentence, Throwable cause) {
            super(sentence + WITHOUT_WINDOW, cause);
        }
    }

    private DesktopApp() {}

    /** Returns once the window has closed and all that it started has ended. */
    public static void show(AppFolders home, OpenRequest request) {
        Keychain keychain = Keychain.ofSystem();
        // The settings and the first connection share one thread: on two cores, more would delay the window.
        Executor startupThread = Executors.newSingleThreadExecutor(
                Thread.ofPlatform().daemon().name("weir-head-start").factory());
        CompletableFuture<Preferences> preferences =
                CompletableFuture.supplyAsync(() -> new Preferences(home), startupThread);
        EarlySession earlySession = new EarlySession(home, request, keychain, startupThread);
        CompletableFuture<MainWindow> closed = new CompletableFuture<>();
        try {
            Platform.startup(() -> {
                try {
                    open(home, preferences.join(), keychain, earlySession, closed);
                } catch (RuntimeException | LinkageError failure) {
                    closed.completeExceptionally(failure);
                }
            });
        } catch (RuntimeException | LinkageError failure) {
            LoggerFactory.getLogger(DesktopApp.class).error("JavaFX did not start", failure);
            throw new Unavailable(advice(failure), failure);
        }
        closed.join().shutDown();
    }

    private static void open(
            AppFolders home,
            Preferences preferences,
            Keychain keychain,
            EarlySession earlySession,
            CompletableFuture<MainWindow> closed) {
        // Before the first control, which would otherwise load JavaFX's own theme only to drop it.
        preferences.theme().apply();
        Stage stage = new Stage();
        MainWindow window = new MainWindow(stage, home, preferences, keychain, earlySession);
        stage.addEventFilter(WindowEvent.WINDOW_HIDDEN, _ -> Platform.runLater(() -> closed.complete(window)));
        Platform.setImplicitExit(false);
        reportUncaughtExceptions(window.notices());
    }

    /** Each kind of exception is shown once, since one may be thrown at every poll. */
    private static void reportUncaughtExceptions(Notices notices) {
        Set<Class<?>> seen = new HashSet<>();
        Thread.setDefaultUncaughtExceptionHandler((_, thrown) -> {
            ErrorMessage failure = ErrorMessage.of(thrown);
            Platform.runLater(() -> {
                if (seen.add(thrown.getClass())) {
                    notices.error("Something went wrong", failure.sentence());
                }
            });
        });
    }

    private static String advice(Throwable failure) {
        String cause = String.valueOf(failure.getMessage());
        if (cause.contains("DISPLAY")) {
            return "Weir found no display to open its window on. Start it from a desktop session, or over \"ssh -X\".";
        }
        return "Weir's window could not start (" + cause.lines().findFirst().orElse("no reason given")
                + "). On Linux it needs GTK 3: install libgtk-3-0 or gtk3.";
    }
}

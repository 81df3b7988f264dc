package weir.ui.document;

import java.time.ZoneId;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import javafx.scene.control.Label;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import weir.model.Format;
import weir.monitor.line.Lines;
import weir.ui.kit.Nodes;
import weir.ui.kit.QueueContext;
import weir.ui.reading.ReadTask;

/** A sentence on when some jobs should be done. It takes no room while there is nothing to say. */
public final class OutlookLabel extends Label {
    private final QueueContext context;
    private final ReadTask reading;
    private @Nullable Object subject;

    public OutlookLabel(QueueContext context, String id) {
        this.context = context;
        reading = new ReadTask(context);
        setId(id);
        setWrapText(true);
        setMinHeight(USE_PREF_SIZE);
        setGraphicTextGap(8);
        setGraphic(Nodes.icon(Feather.CLOCK));
        say("");
    }

    /** Call it each second. */
    void showJobs(Set<String> keys) {
        // A document's jobs finish one by one, and its sentence must not blink as they do.
        show(keys.isEmpty() ? null : this, (lines, zone) -> lines.of(keys).map(outlook -> outlook.sentence(zone)));
    }

    /** Call it each second; with null if there is no tenant. */
    public void showTenant(@Nullable String tenant) {
        show(
                tenant,
                (lines, zone) -> lines.ofTenant(String.valueOf(tenant))
                        .map(outlook -> Format.printable(String.valueOf(tenant)) + ": " + outlook.sentence(zone)));
    }

    private void show(@Nullable Object about, BiFunction<Lines, ZoneId, Optional<String>> sentence) {
        if (about == null || !about.equals(subject)) {
            reading.cancel();
            say("");
        }
        subject = about;
        if (about != null && !reading.isRunning()) {
            ZoneId zone = context.zone().getValue();
            reading.start(
                    _ -> context.service().watcher().lines().flatMap(lines -> sentence.apply(lines, zone)),
                    said -> say(said.orElse("")),
                    _ -> say(""));
        }
    }

    private void say(String sentence) {
        setText(sentence);
        Nodes.setShown(this, !sentence.isEmpty());
    }
}

package weir.ui.demo;

import atlantafx.base.controls.Spacer;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import javafx.beans.Observable;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;
import weir.demo.Demo;
import weir.demo.SimulatedService;
import weir.model.Format;
import weir.ui.kit.Hint;
import weir.ui.kit.Nodes;

/**
 * The demo's controls, which send work, change the workers and inject faults. The dashboard learns of the effects by
 * SQL, as on production.
 */
public final class DemoPanel extends HBox {
    private static final double[] CAPS = {40, 20, 10, 1};

    private final SimulatedService service;
    private final Button send = button("Send " + Format.count(Demo.INVOICES) + " invoices", this::send);
    private final Button fewer = Nodes.iconButton(Feather.MINUS, "One worker fewer", () -> addWorkers(-1));
    private final Button more = Nodes.iconButton(Feather.PLUS, "One more worker", () -> addWorkers(1));
    private final Button kill = button("Kill a worker", this::kill);
    private final Label workers = Nodes.label("", "worker-count");
    private final Label pending = Nodes.label("", "muted");
    private final MenuButton cap = new MenuButton();

    /** The service changes by itself too, so the panel looks at it again at each tick. */
    public DemoPanel(SimulatedService service, Observable ticks) {
        this.service = service;
        setId("demo");
        getStyleClass().add("demo-panel");
        Nodes.addStylesheet(this, DemoPanel.class, "demo.css");
        more.setId("more-workers");
        Hint.set(send, "One customer uploads them, ten times as fast as eight workers parse.");
        Hint.set(kill, "It dies holding its jobs, whose leases expire a few seconds later.");
        Nodes.control(cap, "cap", "A limit on something that all workers share, which more workers cannot beat.");
        cap.getItems().add(capItem(OptionalDouble.empty()));
        for (double perSecond : CAPS) {
            cap.getItems().add(capItem(OptionalDouble.of(perSecond)));
        }
        Node stall = fault(
                "Stall the dispatcher",
                "Outbox rows stay unpublished, while the workers go on.",
                service::setDispatcherStalled);
        Node ocr = fault("Make OCR fail", "Documents fail, or pause on a failed page.", service::setOcrFailing);
        Node stepper = Nodes.hbox("worker-stepper", fewer, workers, more);
        getChildren()
                .addAll(Nodes.label("DEMO", "demo-tag"), send, stepper, kill, stall, ocr, cap, new Spacer(), pending);
        ticks.subscribe(this::refresh);
        refresh();
    }

    private Button button(String text, Runnable action) {
        return Nodes.button(text, () -> {
            action.run();
            refresh();
        });
    }

    private void send() {
        send.setDisable(!service.sendInvoices(Demo.INVOICES));
    }

    private void kill() {
        service.killWorker();
    }

    private void addWorkers(int change) {
        service.setWorkers(Math.clamp(service.workers() + change, 0, SimulatedService.MAX_WORKERS));
        refresh();
    }

    private static CheckBox fault(String text, String effect, Consumer<Boolean> set) {
        CheckBox box = new CheckBox(text);
        Hint.set(box, effect);
        box.setMinWidth(USE_PREF_SIZE);
        box.setOnAction(_ -> set.accept(box.isSelected()));
        return box;
    }

    private MenuItem capItem(OptionalDouble limit) {
        return Nodes.menuItem(describe(limit), () -> {
            service.setCap(limit);
            refresh();
        });
    }

    private static String describe(OptionalDouble limit) {
        return limit.isEmpty() ? "No shared limit" : "Shared limit " + Math.round(limit.getAsDouble()) + "/s";
    }

    private void refresh() {
        int count = service.workers();
        workers.setText(Format.counted(count, "worker"));
        fewer.setDisable(count == 0);
        kill.setDisable(count == 0);
        more.setDisable(count == SimulatedService.MAX_WORKERS);
        cap.setText(describe(service.cap()));
        long left = service.invoicesToSend();
        pending.setText(left == 0 ? "" : Format.count(left) + " still to upload");
        send.setDisable(send.isDisable() && left > Demo.INVOICES);
    }
}

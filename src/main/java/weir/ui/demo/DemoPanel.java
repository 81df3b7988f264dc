package weir.ui.demo;

import atlantafx.base.controls.Spacer;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import javafx.beans.Observable;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;
import weir.demo.Demo;
import weir.demo.Fault;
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
    private final MenuButton faults = new MenuButton();
    private final MenuButton cap = new MenuButton();

    /** The service changes by itself too, so the panel looks at it again at each tick. */
    public DemoPanel(SimulatedService service, Observable ticks) {
        this.service = service;
        setId("demo");
        getStyleClass().add("demo-panel");
        Nodes.addStylesheet(this, DemoPanel.class, "demo.css");
        more.setId("more-workers");
        Hint.set(send, "One customer uploads them, ten times as fast as eight workers parse.");
        Hint.set(workers, "Of the uploads queue. The email queue has two of its own.");
        Hint.set(kill, "It dies holding its jobs, whose leases expire a few seconds later.");
        Nodes.control(cap, "cap", "A limit on something that all workers share, which more workers cannot beat.");
        cap.getItems().add(capItem(OptionalDouble.empty()));
        for (double perSecond : CAPS) {
            cap.getItems().add(capItem(OptionalDouble.of(perSecond)));
        }
        Nodes.control(faults, "faults", "Each stays on until it is chosen again.");
        for (Fault fault : Fault.values()) {
            CheckMenuItem item = new CheckMenuItem(fault.title());
            item.setSelected(service.has(fault));
            item.setOnAction(_ -> {
                service.set(fault, item.isSelected());
                refresh();
            });
            faults.getItems().add(item);
        }
        Node stepper = Nodes.hbox("worker-stepper", fewer, workers, more);
        getChildren().addAll(Nodes.label("DEMO", "demo-tag"), send, stepper, kill, faults, cap, new Spacer(), pending);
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
        List<Fault> on = Stream.of(Fault.values()).filter(service::has).toList();
        faults.setText(
                on.size() == 1 ? "On: " + on.getFirst().title() : on.isEmpty() ? "Faults" : on.size() + " faults on");
        cap.setText(describe(service.cap()));
        long left = service.invoicesToSend();
        pending.setText(left == 0 ? "" : Format.count(left) + " still to upload");
        send.setDisable(send.isDisable() && left > Demo.INVOICES);
    }
}

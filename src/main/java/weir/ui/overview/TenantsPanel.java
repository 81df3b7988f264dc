package weir.ui.overview;

import atlantafx.base.controls.Spacer;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import weir.jobs.JobFilter;
import weir.model.Dimension;
import weir.model.Format;
import weir.model.JobState;
import weir.model.Reading;
import weir.model.TenantBacklogs;
import weir.model.TenantBacklogs.Share;
import weir.report.ReviewWording;
import weir.ui.kit.Card;
import weir.ui.kit.Hint;
import weir.ui.kit.Navigation;
import weir.ui.kit.Nodes;
import weir.ui.kit.Placeholder;
import weir.ui.kit.StateBadge;

/** Whose jobs are waiting: as many tenants as there is room for, and the rest as one line. */
final class TenantsPanel extends Card {
    private static final int MAX_ROWS = 12;
    private static final double ROW_EMS = 2.45;

    private final Navigation navigation;
    private final List<Row> rows = new ArrayList<>();
    private final Label rest = Nodes.label("", "muted", "small", "other-tenants");
    private final VBox list = Nodes.styled(new VBox(), "tenants", StateBadge.styleClass(JobState.QUEUED));
    private final Placeholder uncounted = Placeholder.loading("Not counted yet");
    private final Placeholder nobody = Placeholder.empty(Feather.CHECK, "Nobody is waiting", "");
    private final StackPane body = new StackPane(list, uncounted, nobody);
    private final Label age = Nodes.label("", "muted", "small");
    private @Nullable TenantBacklogs tenants;

    TenantsPanel(Navigation navigation) {
        super("Tenant backlog");
        setId("tenants");
        setBody(body);
        explained("Each tenant's queued and stuck jobs. A bar is that tenant's share of the backlog.")
                .beside(age);
        this.navigation = navigation;
        list.getChildren().add(rest);
        list.setMinHeight(0);
        body.setMinSize(0, 0);
        body.setPrefSize(0, 0);
        body.heightProperty().subscribe(_ -> fill());
    }

    void show(Reading reading) {
        tenants = reading.tenants();
        age.setText(
                tenants == null
                        ? ""
                        : OverviewWording.age(tenants.asOf(), reading).orElse(""));
        fill();
    }

    private void fill() {
        Nodes.setShown(uncounted, tenants == null);
        Nodes.setShown(nobody, tenants != null && tenants.top().isEmpty());
        Nodes.setShown(list, tenants != null && !tenants.top().isEmpty());
        if (tenants == null) {
            return;
        }
        List<Share> top = tenants.top();
        double em = age.getFont().getSize() / 0.92;
        int room = Math.clamp((int) ((body.getHeight() / em - 1.4) / ROW_EMS), 1, MAX_ROWS);
        int shown = Math.min(room, top.size());
        long total = tenants.otherBacklog() + backlog(top);
        while (rows.size() < shown) {
            rows.add(new Row(navigation));
            list.getChildren().add(rows.size() - 1, rows.getLast());
        }
        for (int place = 0; place < rows.size(); place++) {
            Nodes.setShown(rows.get(place), place < shown);
            if (place < shown) {
                rows.get(place).show(top.get(place), total);
            }
        }
        long more = tenants.otherTenants() + top.size() - shown;
        rest.setText(
                Format.count(total - backlog(top.subList(0, shown))) + " more from " + Format.counted(more, "tenant"));
        Nodes.setShown(rest, more > 0);
    }

    private static long backlog(List<Share> shares) {
        return shares.stream().mapToLong(Share::backlog).sum();
    }

    private static final class Row extends VBox {
        private final Label name = new Label();
        private final Label number = Nodes.unshrinkable("", "strong");
        private final ShareBar bar = new ShareBar();

        private @Nullable String tenant;

        Row(Navigation navigation) {
            getStyleClass().add("tenant-row");
            getChildren().addAll(new HBox(8, name, new Spacer(), number), bar);

            Nodes.clickable(
                    this,
                    () -> navigation.showJobs(JobFilter.ALL.withBacklog(true).with(Dimension.TENANT, tenant)));
        }

        void show(Share share, long total) {
            tenant = share.tenant();
            // No filter can ask for the jobs that name no tenant.
            setDisable(tenant == null);
            name.setText(ReviewWording.tenant(tenant));
            number.setText(Format.count(share.backlog()));
            bar.show(share.backlog(), total);
            setAccessibleText(name.getText() + ": " + number.getText() + " waiting, "
                    + OverviewWording.share(share.backlog(), total) + " of the backlog");
            Hint.set(this, getAccessibleText());
        }
    }
}

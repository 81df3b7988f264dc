package weir.ui.document;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import weir.action.rules.ActionTarget;
import weir.action.rules.JobStatus;
import weir.jobs.DocumentPage;
import weir.jobs.JobFilter;
import weir.jobs.JobRow;
import weir.jobs.document.Document;
import weir.jobs.document.DocumentReader;
import weir.model.Dimension;
import weir.model.JobState;
import weir.ui.action.ActionBar;
import weir.ui.action.JobActionsList;
import weir.ui.kit.Card;
import weir.ui.kit.Hint;
import weir.ui.kit.Nodes;
import weir.ui.kit.Placeholder;
import weir.ui.kit.QueueContext;
import weir.ui.kit.StateBadge;
import weir.ui.reading.JobTexts;
import weir.ui.reading.ReadTask;
import weir.ui.reading.ReadTask.Urgency;
import weir.ui.reading.ScopeSwitch;

/**
 * One job with its document and pages, kept up to date. It opens with its first failed page focused, so Ctrl+R retries
 * that page.
 */
public final class DocumentView extends VBox {
    private final QueueContext context;
    private final String jobKey;
    private final DocumentReader reader;
    private final ReadTask reading;
    private final Label title = Nodes.label("", "document-title");
    private final StateBadge state = new StateBadge(JobState.OTHER);
    private final HBox dimensionLinks = Nodes.row(12);
    private final Label readFailure = Nodes.message("bad");
    private final Button copy = Nodes.button(
            Feather.COPY, "Copy summary", "A few plain lines for the ticket (Ctrl+Shift+C)", this::copySummary);
    private final ScopeSwitch scope = new ScopeSwitch("Whole document", this::updateTarget);
    private final PagesPane pages = new PagesPane(this::pageChosen);
    private final TimelinePane timeline = new TimelinePane();
    private final OutlookLabel outlook;
    private final OutlookLabel tenantOutlook;
    private final FactsPane facts;
    private final OtherJobs otherJobs;
    private final ActionBar actions;
    private final JobActionsList history;
    private final HBox header;
    private final HBox actionRow;
    private final VBox main;
    private final ScrollPane body;

    private @Nullable Document document;

    public DocumentView(QueueContext context, String jobKey, Runnable back) {
        this.context = context;
        this.jobKey = jobKey;
        reader = context.service().documents();
        reading = new ReadTask(context);
        outlook = Nodes.styled(new OutlookLabel(context, "outlook"), "outlook");
        tenantOutlook = Nodes.styled(new OutlookLabel(context, "tenant-outlook"), "muted");
        facts = new FactsPane(context);
        otherJobs = new OtherJobs(context, reader, () -> read(Urgency.AWAITED));
        actions = new ActionBar(context, () -> read(Urgency.AWAITED));
        history = new JobActionsList(context);
        setId("document");
        getStyleClass().add("screen");
        Nodes.addStylesheet(this, DocumentView.class, "document.css");

        Button toList = Nodes.button(Feather.ARROW_LEFT, "Jobs", "Back to the list (Esc)", back, Styles.FLAT);
        Hint.whenTruncated(title);
        state.setId("document-state");
        state.setMinWidth(USE_PREF_SIZE);
        header = Nodes.row(12, toList, title, state, dimensionLinks, new Spacer(), copy);
        actionRow = Nodes.row(12, scope, actions);
        main = new VBox(10, outlook, tenantOutlook, pages, facts.errors, facts.payload, new Card("Timeline", timeline));
        VBox side = Nodes.styled(
                new VBox(10, facts.jobCard, new Card("Actions taken", history), otherJobs, facts.columns),
                "document-side");
        main.setPrefWidth(0);
        body = Nodes.scrolling(new HBox(10, Nodes.growing(main), side));
        body.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
        setVgrow(body, Priority.ALWAYS);

        actions.installShortcuts(this);
        Nodes.onKey(this, "Esc", back);
        Nodes.onKey(this, "Shortcut+Shift+C", this::copySummary);
        showInstead(Placeholder.loading("Reading the job…"));
        read(Urgency.AWAITED);
    }

    /** Takes the focus, at the page map if there is one. */
    private void takeFocus() {
        Nodes.focus(this, document == null || document.pages().isEmpty() ? this : pages.map());
    }

    /** Keeps the job up to date each second, until unsubscribed. */
    public Subscription shown() {
        takeFocus();
        Subscription ticks = context.snapshot().subscribe((_, _) -> {
            read(Urgency.ROUTINE);
            showOutlooks();
        });
        return Subscription.combine(ticks, reading::cancel, facts::stop, otherJobs::stop);
    }

    private void read(Urgency urgency) {
        reading.start(urgency, run -> reader.read(jobKey, run), this::show, failure -> {
            if (document == null) {
                showInstead(Placeholder.error("The job could not be read", failure.sentence()));
            } else {
                showOutdated(document, failure.sentence());
            }
        });
    }

    private void showOutlooks() {
        if (document != null) {
            outlook.showJobs(document.underWay());
            tenantOutlook.showTenant(document.job().name(Dimension.TENANT));
        }
    }

    private void showOutdated(Document last, String sentence) {
        readFailure.setText("Shown as it was at "
                + JobTexts.time(last.job().readAt(), context.zone().getValue()) + ". " + sentence);
    }

    private void showInstead(Placeholder placeholder) {
        header.getChildren().stream().skip(1).forEach(node -> node.setVisible(false));
        getChildren().setAll(header, Nodes.growing(placeholder));
    }

    private void show(Optional<Document> read) {
        if (read.isEmpty()) {
            if (document == null) {
                showInstead(Placeholder.empty(
                        Feather.SLASH, "This job is gone", "The table no longer has the job " + jobKey + "."));
            } else {
                showOutdated(document, "The job has since been deleted.");
            }
            return;
        }
        Document shown = read.get();
        boolean first = document == null;
        if (document == null
                || !document.job().filterValues().equals(shown.job().filterValues())) {
            dimensionLinks.getChildren().clear();
            shown.job()
                    .filterValues()
                    .forEach(value -> dimensionLinks.getChildren().add(linkTo(value)));
        }
        document = shown;
        JobRow job = shown.job();
        title.setText(job.title());
        state.show(shown.state(), shown.stateText());
        readFailure.setText("");
        showOutlooks();
        pages.show(shown);
        otherJobs.show(shown);
        showJob(shown);
        history.show(shown.jobs().stream().map(JobRow::key).toList());
        if (first) {
            header.getChildren().forEach(node -> node.setVisible(true));
            getChildren().setAll(header, actionRow, readFailure, body);
            if (shown.pages().isEmpty()) {
                main.getChildren().add(main.getChildren().indexOf(facts.errors) + 1, facts.jobCard);
            }
            scope.chooseWhole(pages.selected() == null);
            if (isFocusWithin()) {
                takeFocus();
            }
        }
        updateTarget();
    }

    /** A link to all jobs of the same tenant, kind and so on. */
    private Node linkTo(Dimension.Value value) {
        JobFilter same = JobFilter.ALL.with(value.dimension(), value.name());
        return Nodes.link(value.name(), () -> context.navigation().showJobs(same));
    }

    /** Where each page is a job, the job in the side panels is the selected page's. */
    private void showJob(Document shown) {
        DocumentPage page = pages.selected();
        JobRow job = page == null || page.job() == null ? shown.job() : page.job();
        facts.show(job, shown.pagesAreJobs() ? null : page);
        timeline.show(job, context.capabilities(), context.zone().getValue());
    }

    private void pageChosen() {
        scope.chooseWhole(false);
        if (document != null) {
            showJob(document);
        }
    }

    private void updateTarget() {
        if (document == null) {
            return;
        }
        DocumentPage page = pages.selected();
        JobRow job = document.job();
        Nodes.setShown(scope, page != null);
        scope.namePart(page == null ? "" : "Page " + page.number());
        if (page == null || scope.isWhole()) {
            if (document.pagesAreJobs() && job.documentId() != null) {
                actions.setTarget(
                        new ActionTarget.Document(job.documentId()),
                        document.jobs().stream()
                                .map(other -> status(other, null))
                                .toList());
            } else {
                actions.setTarget(new ActionTarget.Jobs(List.of(jobKey)), List.of(status(job, null)));
            }
        } else if (page.job() == null) {
            actions.setTarget(
                    new ActionTarget.Pages(jobKey, Set.of(page.number())), List.of(status(job, page.state())));
        } else {
            actions.setTarget(new ActionTarget.Jobs(List.of(page.job().key())), List.of(status(page.job(), null)));
        }
    }

    private static JobStatus status(JobRow job, @Nullable JobState page) {
        return new JobStatus(job.state(), job.leaseExpired(), page);
    }

    private void copySummary() {
        if (document != null) {
            Nodes.copy(document.summary(context.zone().getValue(), outlook.getText()));
            context.notices().success("Summary copied", document.job().title());
        }
    }
}

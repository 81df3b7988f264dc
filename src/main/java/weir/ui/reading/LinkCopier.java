package weir.ui.reading;

import java.util.function.Function;
import weir.jobs.JobFilter;
import weir.jobs.link.LinkMaker;
import weir.scan.Progress;
import weir.ui.kit.Nodes;
import weir.ui.kit.QueueContext;

/** Puts a {@code weir:} link on the clipboard, or says why there can be none. */
public record LinkCopier(QueueContext context) {
    public void job(String key) {
        copy("this job", links -> links.toJob(key));
    }

    public void list(JobFilter filter) {
        copy("this list", links -> links.toList(filter, Progress.NONE));
    }

    private void copy(String what, Function<LinkMaker, String> make) {
        context.inBackground(
                () -> make.apply(context.service().links()),
                link -> {
                    Nodes.copy(link);
                    context.notices()
                            .success(
                                    "Link copied",
                                    "It opens " + what + " for anyone who has a connection to the queue.");
                },
                failure -> context.notices().warning("No link was copied", failure.sentence()));
    }
}

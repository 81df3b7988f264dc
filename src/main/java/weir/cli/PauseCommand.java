package weir.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import weir.action.preview.Preview;
import weir.model.UsageException;
import weir.service.QueueService;

/** {@code weir pause} and {@code weir resume}. */
@Command
final class PauseCommand extends ActionCommand {
    private final boolean pause;

    private PauseCommand(boolean pause) {
        this.pause = pause;
    }

    static CommandSpec of(boolean pause) {
        CommandSpec spec =
                CommandSpec.forAnnotatedObject(new PauseCommand(pause)).name(pause ? "pause" : "resume");
        spec.usageMessage()
                .description(
                        pause
                                ? "Stops workers from taking the jobs of a named queue, by its library's own switch."
                                : "Lets workers take the jobs of a paused queue again.");
        return spec;
    }

    @Override
    void checkUsage() {
        queueName();
    }

    @Override
    Preview preview(QueueService queue) {
        return queue.actions().previewSwitch(queueName(), pause);
    }

    private String queueName() {
        String name = profileAsTyped().queue();
        if (name == null) {
            throw new UsageException("Name the queue with --queue NAME. \"weir queues\" lists them.");
        }
        return name;
    }
}

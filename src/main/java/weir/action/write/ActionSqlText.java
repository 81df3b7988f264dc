package weir.action.write;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.action.journal.SkipReason;
import weir.action.rules.ActionRules;
import weir.action.rules.ActionType;
import weir.action.rules.Move;
import weir.action.rules.StatementParameters;
import weir.action.rules.WriteStatements;
import weir.db.Database;
import weir.db.Transaction;
import weir.mapping.action.MappedAction;
import weir.mapping.action.MappedActions;
import weir.mapping.action.MappedSwitch;
import weir.mapping.action.OutboxRules;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.resolve.MappedTable;
import weir.model.Format;

/** Prints the exact statements that actions run on a queue, for a person to read before allowing them. */
public record ActionSqlText(
        WriteStatements statements, @Nullable MappedSwitch pauseSwitch) {
    /** A statement and what it is for. One that only remarks has no SQL. */
    private record Part(String remark, String sql) {}

    /** Only reads. Throws a {@link weir.model.UsageException} if the mapping's actions have a mistake. */
    public static ActionSqlText of(Database database, MappedQueue queue) {
        return new ActionSqlText(
                WriteStatements.of(database, queue),
                database.readPiecemeal(transaction -> MappedSwitch.find(transaction, queue))
                        .orElse(null));
    }

    /** Of the actions on jobs alone. */
    public ActionSqlText(WriteStatements statements) {
        this(statements, null);
    }

    /** Every action and the undo. */
    public String text() {
        String never = rules().refusal();
        if (never != null) {
            return remark(never);
        }
        return Arrays.stream(ActionType.values()).map(this::text).collect(Collectors.joining("\n\n", "", "\n\n"))
                + switchText("Pause", true)
                + switchText("Resume", false)
                + section("Undo", undo());
    }

    private String switchText(String title, boolean pause) {
        if (pauseSwitch == null) {
            return "";
        }
        List<Part> parts = new ArrayList<>();
        parts.add(new Part("The named queue, if it is still as previewed:", pauseSwitch.write(pause)));
        pauseSwitch.notice(pause).ifPresent(notice -> parts.add(new Part("The signal to workers:", notice)));
        parts.add(new Part("Before any of that, its row is locked:", pauseSwitch.lock()));
        return section(title, parts) + "\n\n";
    }

    /** The write is printed first, since a reader looks for it. The lock is taken before it. */
    public String text(ActionType type) {
        String refusal = rules().refusal(type);
        if (refusal != null) {
            return section(heading(type), List.of(new Part(refusal, "")));
        }
        List<Part> parts = new ArrayList<>(writes(type));
        MappedAction action = statements.action(type);
        for (MappedAction.Rule skip : action.skips()) {
            String why = skip.sentence().isEmpty()
                    ? SkipReason.explain(skip.word(), statements.queue().mapping())
                    : skip.sentence();
            parts.add(new Part("Skipped as " + skip.word() + ": " + why, ""));
        }
        if (type.move().revives()) {
            parts.addAll(outboxSearch());
        }
        parts.add(
                new Part("Before any of that, the jobs are locked:", BatchLocks.statement(statements.queue(), action)));
        return section(heading(type), parts);
    }

    /** Has the server plan the writes of those actions without running them, which finds a wrong type or an unknown function. */
    public void check(Transaction transaction, Predicate<ActionType> wanted) {
        Map<String, Object> noRows =
                StatementParameters.values(statements.queue().jobs(), List.of(), List.of());
        for (ActionType type : ActionType.values()) {
            if (wanted.test(type) && rules().refusal(type) == null) {
                writes(type).forEach(part -> MappedActions.check(transaction, type.word(), part.sql(), noRows));
            }
        }
    }

    private List<Part> writes(ActionType type) {
        MappedAction action = statements.action(type);
        Move move = rules().move(type);
        List<Part> parts = new ArrayList<>();
        parts.add(new Part("Each job that is still as previewed:", statements.jobs(move, action)));
        MappedTable pages = statements.queue().pages();
        if (pages != null && !type.pageStates().isEmpty()) {
            parts.add(new Part("Its pages:", WriteStatements.pages(pages, move)));
        }
        MappedTable outbox = statements.queue().deliveringOutbox();
        if (outbox != null && move.revives()) {
            parts.add(new Part("Its new outbox row:", WriteStatements.announce(outbox)));
        }
        MappedAction.Notice notice = action.notice();
        if (notice != null) {
            parts.add(new Part("The signal to workers:", statements.notice(notice)));
        }
        return parts;
    }

    private List<Part> undo() {
        List<Part> parts = new ArrayList<>();
        parts.add(new Part(
                "Each job that is as Weir left it:",
                statements.jobs(
                        Move.RESTORE,
                        MappedAction.restoring(statements.actions().restorable()))));
        MappedTable pages = statements.queue().pages();
        if (pages != null) {
            parts.add(new Part("Its pages:", WriteStatements.pages(pages, Move.RESTORE)));
        }
        MappedAction cancel = statements.action(ActionType.CANCEL);
        if (cancel.deletes()) {
            parts.add(new Part("Each job that a cancel deleted:", statements.reinsert(cancel.kept())));
        }
        parts.addAll(outboxSearch());
        return parts;
    }

    private List<Part> outboxSearch() {
        OutboxRules outbox = statements.actions().outbox();
        return outbox == null
                ? List.of()
                : List.of(new Part(
                        "Skipped as " + SkipReason.UNPUBLISHED.word() + ": " + SkipReason.UNPUBLISHED.explanation(),
                        outbox.search()));
    }

    private static String heading(ActionType type) {
        return Format.capital(type.word());
    }

    private static String section(String title, List<Part> parts) {
        return parts.stream()
                .map(part -> remark(part.remark()) + (part.sql().isEmpty() ? "" : "\n" + visible(part.sql()) + ";\n"))
                .collect(Collectors.joining("\n", "-- ===== " + title + " =====\n", ""));
    }

    private static String remark(String sentence) {
        return "-- " + sentence.replaceAll("[\\p{C}\\p{Z}]+", " ");
    }

    /** Replaces control characters and runs of blank lines, with which a mapping could hide SQL from the reader. */
    private static String visible(String sql) {
        return sql.strip().replaceAll("\\s*\n(\\s*\n)*", "\n").replaceAll("[\\p{C}&&[^\n]]", "\uFFFD");
    }

    private ActionRules rules() {
        return new ActionRules(statements.queue());
    }
}

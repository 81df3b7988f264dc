package weir.mapping.action;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.db.Transaction;
import weir.db.catalog.Catalog;
import weir.db.catalog.Relation;
import weir.mapping.resolve.FragmentChecker;
import weir.mapping.resolve.FragmentChecker.Mistake;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.resolve.MappedTable;
import weir.mapping.spec.ActionsMapping;
import weir.mapping.spec.ActionsMapping.Recipe;
import weir.mapping.spec.SqlFragment;
import weir.model.Field;
import weir.model.UsageException;
import weir.sql.Sql;

/** Fits a mapping's actions to its jobs table. It runs nothing that could write, so the mapping need not be trusted. */
final class ActionResolver {
    private static final Sql CASCADES = Sql.load(ActionResolver.class, "cascades");
    private static final int MAX_KEPT_BYTES = 1_000_000;

    private final Transaction transaction;
    private final ActionsMapping mapping;
    private final MappedTable jobs;
    private final @Nullable MappedTable outbox;
    private final Relation table;
    private final FragmentChecker fragments;
    private final Map<String, String> meanings = new HashMap<>();

    ActionResolver(Transaction transaction, MappedQueue queue) {
        this.transaction = transaction;
        this.mapping = ActionsMapping.of(queue.mapping());
        this.jobs = queue.jobs();
        this.outbox = queue.deliveringOutbox();
        this.table = jobs.relation();
        this.fragments = new FragmentChecker(transaction, table, jobs.alias());
        meanings.putAll(fragments.placeholders());
        meanings.put("table", table.sql());
        meanings.put("time_zone", Sql.literal(Objects.requireNonNullElse(jobs.timeZone(), "UTC")));
        jobs.columns().keySet().forEach(field -> meanings.put(field.word(), jobs.sql(field)));
    }

    MappedActions fit(List<MappedActions.Request> requests) {
        List<ActionsMapping.Rule> rules = mapping.allRules();
        List<ActionsMapping.Rule> applying =
                rules.stream().filter(this::applies).toList();
        Stream<@Nullable SqlFragment> ofRecipes = requests.stream()
                .map(MappedActions.Request::recipe)
                .flatMap(recipe -> Stream.of(
                        recipe.early(),
                        recipe.notifies() == null ? null : recipe.notifies().when()));
        fragments.readAhead(
                Stream.concat(applying.stream().map(ActionsMapping.Rule::when), ofRecipes)
                        .filter(Objects::nonNull)
                        .filter(condition -> condition.fits(table, jobs.alias()))
                        .toList(),
                meanings,
                jobs.rows());
        Map<ActionsMapping.Rule, MappedAction.Rule> fitted = new LinkedHashMap<>();
        for (int i = 0; i < rules.size(); i++) {
            ActionsMapping.Rule rule = rules.get(i);
            if (applying.contains(rule)) {
                String when = read("actions.rules." + i + ".when", rule.when());
                fitted.put(rule, new MappedAction.Rule(when, Objects.requireNonNullElse(rule.skip(), ""), rule.say()));
            }
        }
        Map<String, MappedAction> actions = new LinkedHashMap<>();
        for (MappedActions.Request request : requests) {
            List<MappedAction.Rule> itsRules = fitted.entrySet().stream()
                    .filter(rule -> rule.getKey().bearsOn(request.word()))
                    .map(Map.Entry::getValue)
                    .toList();
            actions.put(request.word(), action(request, itsRules));
        }
        return new MappedActions(
                actions,
                assignments("actions.touch", mapping.touch(), false, meanings),
                actions.values().stream()
                        .filter(action -> !action.deletes())
                        .flatMap(action -> action.kept().stream())
                        .distinct()
                        .toList(),
                outbox == null ? null : OutboxRules.fit(transaction, outbox));
    }

    /** A table that is only closed to the role keeps its rule, which may be what makes the action safe. */
    private boolean applies(ActionsMapping.Rule rule) {
        return !rule.optional()
                || (rule.when().fits(table, jobs.alias())
                        && rule.when().tablesBeside().stream()
                                .noneMatch(
                                        name -> Catalog.lookUp(transaction, Sql.identifier(table.schema()) + "." + name)
                                                .isEmpty()));
    }

    private MappedAction action(MappedActions.Request request, List<MappedAction.Rule> rules) {
        String place = "actions." + request.word();
        Recipe recipe = request.recipe();
        Map<String, String> inWrites = new HashMap<>(meanings);
        inWrites.putAll(request.placeholders());
        Map<String, String> set = assignments(place + ".set", recipe.set(), false, inWrites);
        set.putAll(assignments(place + ".optional_set", recipe.optionalSet(), true, inWrites));
        List<MappedAction.Rule> skips = new ArrayList<>(
                rules.stream().filter(rule -> !rule.word().isEmpty()).toList());
        skips.addAll(request.ownSkips());
        if (recipe.delete()) {
            skips.add(new MappedAction.Rule(
                    "(octet_length(ROW(" + jobs.alias() + ".*)::text) > " + MAX_KEPT_BYTES + ")", "too large", ""));
        }
        ActionsMapping.Notice notice = recipe.notifies();
        return new MappedAction(
                set,
                recipe.call() == null ? null : written(place + ".call", recipe.call(), inWrites),
                recipe.delete(),
                recipe.delete()
                        ? wholeRow(place + ".delete")
                        : Stream.<Collection<String>>of(
                                        set.keySet(),
                                        Objects.requireNonNullElse(recipe.writes(), List.<String>of()),
                                        request.ownColumns().stream()
                                                .map(Relation.Column::name)
                                                .toList())
                                .flatMap(Collection::stream)
                                .distinct()
                                .map(name -> column(place + ".writes", name))
                                .toList(),
                recipe.early() == null ? "false" : read(place + ".early", recipe.early()),
                notice == null
                        ? null
                        : new MappedAction.Notice(
                                written(place + ".notifies.channel", notice.channel(), meanings),
                                written(place + ".notifies.payload", notice.payload(), meanings),
                                notice.when() == null ? "true" : read(place + ".notifies.when", notice.when())),
                skips,
                rules.stream().filter(rule -> rule.word().isEmpty()).toList());
    }

    private Map<String, String> assignments(
            String place,
            @Nullable Map<String, SqlFragment> values,
            boolean optional,
            Map<String, String> placeholders) {
        Map<String, String> assignments = new LinkedHashMap<>();
        Objects.requireNonNullElse(values, Map.<String, SqlFragment>of()).forEach((name, value) -> {
            if (optional && (table.column(name).isEmpty() || !value.fits(table, jobs.alias()))) {
                return;
            }
            Relation.Column column = column(place, name);
            if (jobs.keyParts().contains(column)
                    || (jobs.has(Field.ENQUEUED_AT) && column.equals(jobs.definition(Field.ENQUEUED_AT)))) {
                throw new Mistake(place + "." + name, "an action may not change a job's key or its enqueue time.");
            }
            assignments.put(column.name(), written(place + "." + name, value, placeholders));
        });
        return assignments;
    }

    /** The columns from which a deleted row can be put back. */
    private List<Relation.Column> wholeRow(String place) {
        transaction
                .query(CASCADES)
                .bind("table", table.oid())
                .mapTo(String.class)
                .findFirst()
                .ifPresent(other -> {
                    throw new Mistake(
                            place, "deleting a job would also change " + other + ", which no undo could restore.");
                });
        return Catalog.columns(transaction, table).stream()
                .filter(column -> !column.generated())
                .map(column -> column(place, column.name()))
                .toList();
    }

    private Relation.Column column(String place, String name) {
        return FragmentChecker.column(place, table, name);
    }

    /** A condition, which a preview evaluates. */
    private String read(String place, SqlFragment fragment) {
        return fragments.condition(place, fragments.admit(place, fragment, table, meanings), jobs.rows());
    }

    /** SQL that only a write evaluates, and which may therefore call anything. */
    private String written(String place, SqlFragment fragment, Map<String, String> placeholders) {
        fragment.columns(jobs.alias()).forEach(name -> column(place, name));
        try {
            return "(" + fragment.sql(placeholders) + ")";
        } catch (UsageException unknown) {
            throw new Mistake(place, String.valueOf(unknown.getMessage()));
        }
    }
}

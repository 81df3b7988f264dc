package weir.mapping.detect;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;
import weir.db.catalog.Relation;
import weir.db.catalog.Relation.Category;
import weir.db.catalog.Relation.Column;
import weir.mapping.detect.RelatedTables.Link;
import weir.mapping.detect.words.ColumnRole;
import weir.mapping.detect.words.ColumnRoles;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.resolve.QueueFinder;
import weir.mapping.spec.ClaimOrder;
import weir.mapping.spec.FieldExpression;
import weir.mapping.spec.Mapping;
import weir.mapping.spec.TableMapping;
import weir.model.Answers;
import weir.model.Answers.Setting;
import weir.model.Delivery;
import weir.model.Doubt;
import weir.model.Doubt.Stops;
import weir.model.Field;
import weir.model.JobState;
import weir.store.JsonFiles;

/** Puts one proposal together from the evidence and the user's answers. */
final class ProposalBuilder {
    private final TableEvidence jobs;
    private final Answers all;
    /** Without those about a part of a state, which are applied last. */
    private final Answers answers;

    private final Relation table;
    private final ColumnRoles roles;
    private final ColumnFinder columns;
    private final List<StateMeaning> meanings;
    private final Map<Setting, Guess<String>> settings = new EnumMap<>(Setting.class);
    private final Map<String, Guess<String>> companions = new LinkedHashMap<>();
    private final List<Doubt> doubts = new ArrayList<>();
    private final List<Doubt> countDoubts = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private final ObjectNode mapping = JsonFiles.MAPPER.createObjectNode();
    private final ObjectNode jobsMapping;

    ProposalBuilder(TableEvidence jobs, Answers all) {
        this.jobs = jobs;
        Map<String, JobState> ofValues = new LinkedHashMap<>(all.meanings());
        ofValues.keySet().removeIf(Clue::isPart);
        this.all = all;
        this.answers = all.withMeanings(ofValues);
        this.table = jobs.table();
        this.roles = jobs.roles(answers);
        this.columns = new ColumnFinder(jobs, roles, answers);
        this.meanings = new ArrayList<>(jobs.meanings(roles, answers.meanings()));
        this.jobsMapping = mapping.put("version", Mapping.VERSION)
                .put("name", table.name())
                .putObject("jobs")
                .put("table", table.typedName());
    }

    Proposal propose() {
        doubts.addAll(jobs.libraryDoubts());
        doubts.addAll(columns.doubts());
        notes.addAll(columns.notes(meanings));

        roles.get(ColumnRole.DELETED)
                .filter(deleted -> !deleted.required() || deleted.category() == Category.BOOLEAN)
                .ifPresent(deleted -> {
                    jobsMapping.put("where", "(" + StateRuleFinder.isSet(deleted) + ") IS NOT TRUE");
                    notes.add("Rows with " + deleted.name() + " set are left out.");
                });
        askForMeanings();
        Optional<Column> since = new TimeoutProposal(jobs, roles, columns, answers, mapping, settings).propose();
        String zone = zone(since);
        Map<Field, FieldExpression> fields = columns.expressions(zone != null);
        jobsMapping.putPOJO("columns", fields);
        Guess<String> order = answers.get(Setting.CLAIM_ORDER)
                .map(typed -> Guess.chosen(ClaimOrder.parse(typed).text()))
                .orElseGet(new ClaimOrderFinder(jobs, roles, columns, fields.keySet(), meanings)::find);
        settings.put(Setting.CLAIM_ORDER, order);
        if (!order.value().isEmpty()) {
            mapping.put("claim_order", order.value());
        }
        boolean outbox = addCompanions(zone);
        roles.get(ColumnRole.STATE).ifPresentOrElse(state -> addStates(state, outbox), this::addRules);
        Mapping checked = isOff(Stops.READING) ? null : checked();
        return new Proposal(
                table,
                columns.findings(),
                meanings.stream().map(this::unsureIfQuestioned).toList(),
                settings,
                companions,
                List.copyOf(doubts),
                List.copyOf(countDoubts),
                checked);
    }

    /** Holds the mapping against the rows. What they prove is counted so, but an action waits for a person's word. */
    private Mapping checked() {
        Mapping guessed = MappingEdit.parse(mapping);
        MappedQueue queue = jobs.database()
                .read(transaction ->
                        new QueueFinder(transaction, jobs.database().source()).find(guessed, null));
        RowCheck check = new RowCheck(jobs, queue, meanings, true);
        MappingEdit edit = new MappingEdit(queue);
        Map<String, JobState> given = new LinkedHashMap<>(all.meanings());
        given.keySet().removeIf(name -> !Clue.isPart(name));
        meanings.stream()
                .filter(meaning ->
                        meaning.finding().certainty() == Guess.Certainty.CHOSEN && roles.has(ColumnRole.STATE))
                .forEach(meaning -> given.put(meaning.value(), meaning.state()));
        check.answer(given, edit).forEach(edit::confirm);
        for (Clue clue : check.open(given.keySet())) {
            if (clue.proof()) {
                clue.change().accept(edit, clue.likely());
            } else {
                countDoubts.add(clue.doubt());
            }
            meanings.replaceAll(
                    meaning -> meaning.value().equals(clue.name()) && !meaning.isUnsure() ? clue.meaning() : meaning);
            if (Clue.isPart(clue.name()) && clue.counted() == JobState.FAILED) {
                // A cancel that wrote a failure which workers take again would not hold. A retry does no harm.
                if (!clue.proof() && queue.jobs().stateAfterCancel() == JobState.FAILED) {
                    doubts.add(clue.doubt().only(Stops.CANCEL));
                }
            } else if (Clue.isPart(clue.name())) {
                // A file is not checked against other tables, so it would lose such a doubt.
                boolean lost = !clue.proof()
                        && table.column(String.valueOf(clue.column())).isEmpty();
                doubts.add(clue.doubt().only(lost ? Stops.SAVING : Stops.ACTIONS));
            }
        }
        if (edit.computes()) {
            doubts.add(Doubt.ofWriting(
                    "A job's state is spread over several columns, so Weir cannot tell what an action should write. A developer can say so in a mapping file.",
                    ""));
        }
        return withLimits(edit.json());
    }

    /** A value with a familiar name is counted by it, but is shown as unsure while a question about it keeps actions off. */
    private StateMeaning unsureIfQuestioned(StateMeaning meaning) {
        boolean questioned = doubts.stream()
                .flatMap(doubt -> doubt.choices().values().stream())
                .anyMatch(choice -> choice.meanings().containsKey(meaning.value()));
        return questioned && !meaning.isUnsure()
                ? new StateMeaning(
                        meaning.value(), Guess.unsure(meaning.state(), "Counted so, but an action needs it confirmed."))
                : meaning;
    }

    private Mapping withLimits(ObjectNode json) {
        if (!answers.secretKeys().isEmpty()) {
            json.putPOJO("secret_keys", answers.secretKeys());
        }
        if (json.path("delivery").asString("").equals(Delivery.BROKER.word())) {
            json.put("read_only", Delivery.NO_BROKER);
        } else if (isOff(Stops.SAVING) || isOff(Stops.ACTIONS) || (isOff(Stops.RETRY) && isOff(Stops.CANCEL))) {
            json.put("read_only", refusal(Proposal.readOnlyOpening(table), doubts));
        }
        Map.of(Stops.RETRY, "retry", Stops.CANCEL, "cancel").forEach((stops, action) -> {
            if (isOff(stops)) {
                List<Doubt> its =
                        doubts.stream().filter(doubt -> doubt.stops() == stops).toList();
                String opening = "Weir cannot " + action + " jobs in " + table.fullName() + " yet:\n- ";
                json.withObject("/actions/" + action).put("read_only", refusal(opening, its));
            }
        });
        if (!notes.isEmpty()) {
            json.putPOJO("notes", notes);
        }
        return MappingEdit.parse(json);
    }

    private boolean isOff(Stops what) {
        return doubts.stream().anyMatch(doubt -> doubt.stops() == what);
    }

    private String refusal(String opening, List<Doubt> reasons) {
        String saving = reasons.stream().allMatch(doubt -> doubt.options().isEmpty())
                ? ""
                : "\n\"weir detect SOURCE --table " + Answers.quoted(table.typedName())
                        + " --out FILE\" saves the answers for --mapping FILE. The mapping wizard asks for them too.";
        return reasons.stream().map(Doubt::withCure).collect(Collectors.joining("\n- ", opening, saving));
    }

    private void askForMeanings() {
        List<StateMeaning> unsure =
                meanings.stream().filter(StateMeaning::isUnsure).toList();
        if (unsure.isEmpty()) {
            return;
        }
        Answers suggestion = unsure.stream()
                .filter(meaning -> meaning.state() != JobState.OTHER || !roles.has(ColumnRole.STATE))
                .map(meaning -> Answers.NONE.with(meaning.value(), meaning.state()))
                .reduce(Answers.NONE, Answers::and);
        String listed = unsure.stream().map(StateMeaning::value).collect(Collectors.joining(", "));
        doubts.add(Doubt.ofReading(
                        roles.get(ColumnRole.STATE)
                                .map(state -> "The database does not say what " + listed + " in " + state.name()
                                        + (unsure.size() == 1 ? " means." : " mean."))
                                .orElse("Weir cannot tell whether a row with " + listed + " set has failed."),
                        roles.has(ColumnRole.STATE)
                                ? "--state VALUE=STATE for each"
                                : "--state COLUMN=failed or COLUMN=other",
                        suggestion)
                .only(Stops.SAVING));
    }

    private @Nullable String zone(Optional<Column> since) {
        List<String> zoneless = table.columns().stream()
                .filter(column -> column.category() == Category.ZONELESS)
                .filter(column -> columns.uses(column) || since.equals(Optional.of(column)))
                .map(Column::name)
                .toList();
        if (zoneless.isEmpty()) {
            return null;
        }
        Guess<String> zone = answers.get(Setting.ZONE)
                .map(typed -> Guess.chosen(String.valueOf(
                        TableMapping.of(table.name(), Map.of(), null, typed).timeZone())))
                .orElseGet(() -> jobs.zone(roles));
        settings.put(Setting.ZONE, zone);
        if (zone.isUnsure()) {
            doubts.add(Doubt.ofReading(
                            "The times in " + String.join(", ", zoneless)
                                    + " have no zone, and a wrong one would shift every age.",
                            "--zone ZONE",
                            zone.value().isEmpty() ? Answers.NONE : Answers.NONE.with(Setting.ZONE, zone.value()))
                    .only(Stops.SAVING));
            if (!doubtCountsByZone(zoneless, since, zone)) {
                notes.add("Ages are left out, since the times in " + String.join(", ", zoneless)
                        + " have no zone. Give it with --zone, or edit the mapping.");
                return null;
            }
        }
        String name = zone.value().isEmpty() ? "UTC" : zone.value();
        jobsMapping.put("time_zone", name);
        return name;
    }

    /** Only a ready time and a lease decide a count. Returns whether one of them lacks its zone. */
    private boolean doubtCountsByZone(List<String> zoneless, Optional<Column> since, Guess<String> zone) {
        List<String> deciding = Stream.of(
                        columns.names(Field.READY_AT),
                        columns.names(Field.LEASE_EXPIRES),
                        since.map(Column::name).stream().toList())
                .flatMap(List::stream)
                .filter(zoneless::contains)
                .toList();
        if (deciding.isEmpty()) {
            return false;
        }
        String assumed = zone.value().isEmpty() ? "UTC" : zone.value();
        Map<String, Answers> choices = new LinkedHashMap<>();
        Stream.of(assumed, "UTC", ZoneId.systemDefault().getId())
                .filter(ZoneId.getAvailableZoneIds()::contains)
                .forEach(name -> choices.put(name.replace("Etc/", ""), Answers.NONE.with(Setting.ZONE, name)));
        countDoubts.add(Doubt.ofCounts(
                "Which time zone is " + deciding.getFirst()
                        + " in? It decides which jobs are due, and every age. Weir reads it as " + assumed
                        + " for now.",
                "--zone ZONE",
                choices,
                deciding.getFirst(),
                null,
                EnumSet.of(JobState.SCHEDULED, JobState.QUEUED)));
        return true;
    }

    /** Returns whether an outbox is mapped. */
    private boolean addCompanions(@Nullable String zone) {
        RelatedTables found = jobs.relatedTables();
        found.documents()
                .filter(link -> link.table().readable() && columns.is(Field.DOCUMENT, link.ofJobs()))
                .ifPresent(link -> add("documents", link, RelatedTables.documentsMapping(link)));
        found.pages()
                .ifPresent(link -> found.pagesMapping(link)
                        .filter(_ -> columns.is(Field.KEY, link.ofJobs()))
                        .ifPresentOrElse(
                                pages -> add("pages", link, pages),
                                () -> doubts.add(Doubt.ofWriting(
                                        "A job cannot be changed without its pages, and Weir cannot "
                                                + (link.table().readable() ? "tell the states in " : "read ")
                                                + link.table().fullName() + ".",
                                        ""))));
        found.outbox()
                .filter(link -> columns.is(Field.KEY, link.ofJobs()))
                .ifPresent(link ->
                        RelatedTables.outboxMapping(link, zone).ifPresent(outbox -> add("outbox", link, outbox)));
        return companions.containsKey("outbox");
    }

    private void add(String part, Link link, TableMapping companion) {
        companions.put(part, link.finding());
        mapping.putPOJO(part, companion);
    }

    private void addRules() {
        boolean unmarked = meanings.stream().allMatch(meaning -> meaning.state() == JobState.OTHER);
        if (unmarked && QueueScore.holdsOnlyWaiting(table, roles)) {
            notes.add("No column tells a job's state, so every row counts as waiting until it is deleted.");
        } else if (unmarked) {
            doubts.add(Doubt.ofReading("No column tells a job's state.", "--column state=COLUMN", Answers.NONE));
            return;
        }
        jobsMapping.putPOJO("state_rules", new StateRuleFinder(table, roles, jobs.sample()).rules(meanings));
        mapping.put("deletes_finished", meanings.stream().noneMatch(meaning -> meaning.state() == JobState.DONE));
        doubts.add(Doubt.ofWriting(
                table.fullName() + " has no state column, so Weir cannot tell what a retry or a cancel should write.",
                ""));
    }

    private void addStates(Column state, boolean outboxMapped) {
        StateGroups states = new StateGroups(jobs.meaningsOf(state, roles), answers.meanings());
        if (!states.byWord("").containsKey(JobState.QUEUED.word())) {
            doubts.add(Doubt.ofReading(
                    "No value of " + state.name() + " is known to mean queued.", "--state VALUE=queued", Answers.NONE));
        }
        String retryTo =
                new ActionProposal(jobs, roles, answers, mapping, settings, doubts).propose(states, outboxMapped);
        doubts.addAll(columns.obstacles());
        jobsMapping.putPOJO("states", states.byWord(retryTo));
        mapping.put(
                "deletes_finished",
                states.seen(JobState.DONE).isEmpty() && jobs.definition().deletions() > 0);
    }
}

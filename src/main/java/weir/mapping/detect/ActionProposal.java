package weir.mapping.detect;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;
import weir.db.catalog.Relation.Category;
import weir.mapping.detect.words.ColumnRole;
import weir.mapping.detect.words.ColumnRoles;
import weir.model.Answers;
import weir.model.Answers.Setting;
import weir.model.Delivery;
import weir.model.Doubt;
import weir.model.Doubt.Stops;
import weir.model.JobState;
import weir.model.UsageException;

/** The part of a proposal that says what an action writes. It adds to the proposal's mapping, settings and doubts. */
record ActionProposal(
        TableEvidence jobs,
        ColumnRoles roles,
        Answers answers,
        ObjectNode mapping,
        Map<Setting, Guess<String>> settings,
        List<Doubt> doubts) {
    /** Returns the value that a retry writes, or nothing if that is in doubt. */
    String propose(StateGroups states, boolean outboxMapped) {
        DeliveryEvidence evidence = new DeliveryEvidence(jobs, roles, states);
        Guess<String> found = answers.get(Setting.DELIVERY)
                .map(typed -> Guess.chosen(Delivery.parse(typed).word()))
                .orElseGet(evidence::delivery);
        settings.put(Setting.DELIVERY, found);
        String delivery = found.value();
        if (found.isUnsure()) {
            doubts.add(evidence.question(found));
        } else {
            mapping.put("delivery", delivery);
        }
        if (delivery.equals(Delivery.BROKER.word())) {
            doubts.add(Doubt.ofWriting(Delivery.NO_BROKER, ""));
            return "";
        }
        addResets();
        Set<String> reset = new HashSet<>(mapping.at("/actions/retry/set").propertyNames());
        roles.all(ColumnRole.LEASE_EXPIRES, ColumnRole.READY_AT, ColumnRole.FINISHED_AT).stream()
                .filter(column -> column.category() != Category.BOOLEAN)
                .forEach(column -> reset.add(column.name()));
        doubts.addAll(new StateElsewhereCheck(jobs, roles, reset).doubts());
        doubts.addAll(new ClaimEvidence(jobs, roles, states).unmetByRetry(reset, roles.has(ColumnRole.MAX_ATTEMPTS)));
        doubts.addAll(new DoubtfulValueCheck(jobs, roles, states).doubts());
        Guess<String> retryTo = answers.get(Setting.RETRY_TO)
                .map(states.source()::resolve)
                .map(value -> queued(value, states))
                .orElseGet(() -> evidence.retryTo(delivery));
        settings.put(Setting.RETRY_TO, retryTo);
        if (retryTo.isUnsure()) {
            // With several waiting values, one may be for jobs that a broker already has, which a cancel would miss.
            doubts.add(
                    states.seen(JobState.QUEUED).isEmpty()
                            ? Doubt.ofWriting(retryTo.why(), "--state VALUE=queued")
                                    .only(Stops.RETRY)
                            : Doubt.ofWriting(retryTo.why(), "--retry-to VALUE"));
        }
        if (delivery.equals(Delivery.OUTBOX.word())) {
            Optional<String> unwritable = outboxMapped
                    ? evidence.unwritableOutbox()
                    : Optional.of(
                            "Workers hear of jobs only through an outbox that Weir cannot read or map. A developer can describe it in a mapping file.");
            unwritable.ifPresent(reason -> doubts.add(Doubt.ofWriting(reason, "")));
        }
        if (states.seen(JobState.FAILED).isEmpty()
                && states.seen(JobState.CANCELLED).isEmpty()) {
            doubts.add(Doubt.ofWriting(
                            "Weir has seen no value for a failed or cancelled job, so it does not know what a cancel should write.",
                            "--state VALUE=failed")
                    .only(Stops.CANCEL));
        }
        return retryTo.value();
    }

    /** Makes a retry clear the lock, which a claim may test, and every action set the time of the last change. */
    private void addResets() {
        roles.get(ColumnRole.UPDATED)
                .filter(column -> column.category() == Category.TIME && !column.generated())
                .ifPresent(column -> mapping.withObject("/actions/touch").put(column.name(), "now()"));
        Stream.concat(roles.all(ColumnRole.LOCKED, ColumnRole.WORKER).stream(), roles.named(ColumnRole.CLAIM))
                // A plain "worker" with no lock beside it may name the class that runs the job.
                .filter(column -> roles.has(ColumnRole.LOCKED) || column.name().matches("(?i).*(lock|claim|lease).*"))
                .filter(column -> column.category() == Category.BOOLEAN || !column.required())
                .forEach(column -> mapping.withObject("/actions/retry/set")
                        .put(column.name(), column.category() == Category.BOOLEAN ? "false" : "NULL"));
    }

    private static Guess<String> queued(String value, StateGroups states) {
        if (!states.seen(JobState.QUEUED).contains(value)) {
            throw new UsageException("A retry must write a value that means queued, and \"" + value + "\" does not.");
        }
        return Guess.chosen(value);
    }
}

package weir.mapping.detect;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import weir.db.catalog.Relation;
import weir.db.catalog.Relation.Column;
import weir.mapping.detect.words.ColumnRole;
import weir.mapping.detect.words.ColumnRoles;
import weir.mapping.detect.words.NameWords;
import weir.mapping.detect.words.Vocabulary;
import weir.model.JobState;

/** How much a table looks like a queue, and why. */
final class QueueScore {
    static final double POSSIBLE = 3;
    private static final double SURE = 5.5;

    private final List<String> reasons = new ArrayList<>();
    private double points;
    /** Orders and to-do lists also go from pending to done, but no machine attempts them. */
    private boolean workedByMachine;

    private boolean namedLikeARecord;
    private final boolean hasBusiness;
    private final boolean isClaimed;

    /** Weighs names and types, and the states if they have been read. */
    QueueScore(Relation table, ColumnRoles roles, List<StateMeaning> meanings) {
        weighName(table);
        weighStates(table, roles, meanings);
        List<String> names = new ArrayList<>();
        weighColumn(roles, names, 2.5, ColumnRole.LEASE_EXPIRES, ColumnRole.HEARTBEAT);
        weighColumn(roles, names, 2, ColumnRole.ATTEMPT);
        weighColumn(roles, names, 1.5, ColumnRole.WORKER, ColumnRole.LOCKED);
        weighColumn(roles, names, 1, ColumnRole.ERROR);
        weighColumn(roles, names, 1, ColumnRole.PAYLOAD);
        workedByMachine |= !names.isEmpty();
        weighColumn(roles, names, 1, ColumnRole.READY_AT, ColumnRole.QUEUE);
        weighColumn(roles, names, 0.5, ColumnRole.STARTED_AT, ColumnRole.FINISHED_AT, ColumnRole.KIND);
        if (!names.isEmpty()) {
            reasons.add("has " + String.join(", ", names));
        }
        List<String> business =
                roles.named(ColumnRole.BUSINESS).limit(3).map(Column::name).toList();
        hasBusiness = business.size() > (roles.has(ColumnRole.PAYLOAD) ? 1 : 0);
        isClaimed = roles.has(ColumnRole.ATTEMPT)
                && roles.has(ColumnRole.PAYLOAD)
                && !roles.all(ColumnRole.LOCKED, ColumnRole.LEASE_EXPIRES).isEmpty();
        if (!business.isEmpty()) {
            add(-1.5 * business.size(), "but has " + String.join(", ", business));
        }
    }

    /** Whether a table with no mark of any state is a queue all the same, from which workers delete what they have done. */
    static boolean holdsOnlyWaiting(Relation table, ColumnRoles roles) {
        boolean line = NameWords.of(table.name()).stream().anyMatch(word -> word.matches(".*(queue|outbox|spool)s?"));
        return line
                || roles.all(ColumnRole.PAYLOAD, ColumnRole.READY_AT, ColumnRole.ATTEMPT)
                                .size()
                        == 3
                || (Vocabulary.names("queue", table)
                        && roles.has(ColumnRole.PAYLOAD)
                        && !roles.all(ColumnRole.READY_AT, ColumnRole.ATTEMPT, ColumnRole.HELD)
                                .isEmpty());
    }

    /** The last known word says what a row is: order_jobs holds jobs, and job_logs does not. */
    private void weighName(Relation table) {
        if (NameWords.of(table.name()).stream().anyMatch(word -> Vocabulary.names("of_failed", word))) {
            namedLikeARecord = true;
            add(-2, "named like a list of failures");
            return;
        }
        for (String word : NameWords.of(table.name()).reversed()) {
            if (Vocabulary.names("queue", word) || word.matches(".{3,}(jobs?|tasks?|queues?|auftraege|auftrag)")) {
                add(3, "named like a queue");
                return;
            }
            if (Vocabulary.names("work", word)) {
                add(Vocabulary.names("queue", table) ? 3 : 2, "named like work to do");
                return;
            }
            if (Vocabulary.names("record", word)) {
                // Romance languages put the noun first: fila_pedidos is a queue of orders.
                namedLikeARecord = !table.name().matches("(?i)(fila|cola|coda|file)_.*");
                add(
                        namedLikeARecord ? -4 : 3,
                        namedLikeARecord ? "named like a record, not a queue" : "named like a queue");
                return;
            }
        }
    }

    private void weighStates(Relation table, ColumnRoles roles, List<StateMeaning> meanings) {
        List<JobState> states = meanings.stream()
                .filter(meaning -> !meaning.isUnsure())
                .map(StateMeaning::state)
                .distinct()
                .sorted()
                .toList();
        for (JobState state : states) {
            points += switch (state) {
                case QUEUED -> 1;
                case RUNNING, FAILED -> 1.5;
                case DONE -> 0.5;
                default -> 0;
            };
        }
        workedByMachine = states.contains(JobState.FAILED);
        String known = states.stream()
                .filter(state -> state != JobState.OTHER)
                .map(JobState::word)
                .collect(Collectors.joining(", "));
        if (!known.isEmpty()) {
            reasons.add("rows can be " + known);
        }
        long strange = meanings.stream()
                .filter(found -> found.finding().certainty() == Guess.Certainty.LIKELY)
                .count();
        if (2 * strange > meanings.size()) {
            add(-2, "most of its states are not a job's");
        }
        if (!roles.has(ColumnRole.STATE)) {
            boolean marked = !roles.all(
                            ColumnRole.FINISHED_AT,
                            ColumnRole.LOCKED,
                            ColumnRole.LEASE_EXPIRES,
                            ColumnRole.FAILED,
                            ColumnRole.WORKER)
                    .isEmpty();
            marked |= holdsOnlyWaiting(table, roles);
            add(marked ? 0 : -2, marked ? "no state column" : "nothing tells a row's state");
        } else if (states.isEmpty()) {
            add(1, "has a state column");
        }
    }

    private void weighColumn(ColumnRoles roles, List<String> names, double weight, ColumnRole... any) {
        roles.all(any).stream().findFirst().ifPresent(column -> {
            points += weight;
            names.add(column.name());
        });
    }

    private void add(double weight, String reason) {
        points += weight;
        reasons.add(reason);
    }

    double points() {
        return points;
    }

    boolean isQueue() {
        return points >= SURE && workedByMachine && !namedLikeARecord;
    }

    /** Whether its name or its columns are those of orders, people or the like. */
    boolean isRecord() {
        return (namedLikeARecord || hasBusiness) && !isClaimed;
    }

    String why() {
        return String.join("; ", reasons);
    }
}

package weir.detect;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import weir.connect.Sql;
import weir.detect.Companions.Link;
import weir.detect.Table.Column;
import weir.queue.Delivery;
import weir.queue.JobState;

/** How workers hear of a job, and so what a retry must write for the job to run once. */
final class Handoff {
    private static final String QUESTION =
            "Do workers look in this table for waiting jobs, or does something else, such as a broker, tell them of each? ";
    static final String NO_EVIDENCE = QUESTION
            + "It has no lease, lock or claim index to show that they look, so a retried job might wait for ever.";

    private static final Sql PUBLICATIONS = Sql.load(Handoff.class, "publications");
    /** A worker can be quicker than the dispatcher's commit once or twice, but not this often. */
    private static final int OVERTAKINGS = 3;

    /** So many jobs in a state have, or have not, been published. */
    private record Tally(String state, boolean unpublished, long jobs) {}

    private final Examination jobs;
    private final Roles roles;
    private final States states;
    private final Values values;
    private final Optional<Link> outbox;
    private final List<Tally> tallies;
    private final ClaimEvidence claims;

    Handoff(Examination jobs, Roles roles, States states) {
        this.jobs = jobs;
        this.roles = roles;
        this.states = states;
        this.values = jobs.values(states.column());
        this.claims = new ClaimEvidence(jobs, roles, states);
        this.outbox = jobs.companions().outbox();
        this.tallies = outbox.map(link -> tally(link, states.column())).orElse(List.of());
    }

    private List<Tally> tally(Link link, Column state) {
        Optional<Column> published = link.time(Role.PUBLISHED_AT);
        // Only a foreign key promises that the two columns can be compared.
        if (!link.table().readable()
                || published.isEmpty()
                || (!link.declared() && link.own().type() == Table.Type.OTHER)) {
            return List.of();
        }
        String sql = PUBLICATIONS
                .with(Map.of(
                        "outbox", link.table().sql(),
                        "tail", jobs.companions().examine(link).sampler().tail(),
                        "job", link.own().sql(),
                        "published", published.get().sql(),
                        "jobs", jobs.table().sql(),
                        "key", link.ofJobs().sql(),
                        "state", state.sql()))
                .text();
        return jobs.database()
                .read(transaction -> transaction
                        .query(sql)
                        .bind("limit", Sampler.ROWS)
                        .map((row, _) ->
                                new Tally(row.getString("state"), row.getBoolean("unpublished"), row.getLong("jobs")))
                        .list());
    }

    Finding<String> delivery() {
        if (outbox.isEmpty()) {
            return byClaims();
        }
        String name = outbox.get().table().name();
        long overtaken = count(states.seen(JobState.RUNNING), true) + count(states.seen(JobState.DONE), true);
        Optional<String> entry = beforeHandover();
        if (entry.isPresent() && overtaken < OVERTAKINGS) {
            return Finding.sure(
                    Delivery.OUTBOX.word(),
                    "A job waits as " + entry.get() + " until its row in " + name + " is published, and then as "
                            + waiting().stream()
                                    .filter(value -> !value.equals(entry.get()))
                                    .findFirst()
                                    .orElseThrow()
                            + ".");
        }
        if (entry.isEmpty() && overtaken >= OVERTAKINGS && unpublishedPrevails(overtaken)) {
            return byClaims();
        }
        return Finding.unsure(
                "", "Do workers hear of jobs through " + name + ", or do they look in this table for waiting ones?");
    }

    /** The question that an unsure finding of {@link #delivery} leaves. */
    Doubt question(Finding<String> delivery) {
        Map<String, Answers> choices = new LinkedHashMap<>();
        choices.put("They look in the table", Answers.NONE.with(Delivery.POLL));
        outbox.ifPresent(_ -> choices.put("Through the outbox", Answers.NONE.with(Delivery.OUTBOX)));
        choices.put("A broker tells them", Answers.NONE.with(Delivery.BROKER));
        return Doubt.ofWriting(
                delivery.why(),
                "--delivery poll if they look in the table" + (outbox.isPresent() ? ", or --delivery outbox" : ""),
                choices);
    }

    /** A dispatcher marks a whole batch after sending it, so on a busy queue a few jobs are always ahead of their marks. */
    private boolean unpublishedPrevails(long overtaken) {
        Optional<Column> created = outbox.flatMap(link -> link.time(Role.ENQUEUED_AT));
        Optional<Column> published = outbox.flatMap(link -> link.time(Role.PUBLISHED_AT));
        if (created.isEmpty() || published.isEmpty() || created.get().type() != Table.Type.TIME) {
            return false;
        }
        Sample rows = jobs.companions().examine(outbox.orElseThrow()).sample();
        long fresh = rows.rows().stream()
                .filter(row -> !Sample.isSet(row, published.get()))
                .flatMap(row -> Sample.time(row, created.get()).stream())
                .filter(time -> time.isAfter(rows.at().minusSeconds(60)))
                .count();
        return overtaken - fresh >= OVERTAKINGS;
    }

    private Finding<String> byClaims() {
        Optional<Column> broker = roles.named(Role.BROKER).findFirst();
        if (broker.isPresent()) {
            return Finding.unsure("", QUESTION + "The column " + broker.get().name() + " suggests a broker.");
        }
        Optional<Table> events = jobs.companions().untiedOutbox().filter(_ -> outbox.isEmpty());
        if (events.isPresent() && claims.lock().isEmpty()) {
            return Finding.unsure(
                    "",
                    QUESTION + "They may hear of jobs through " + events.get().name() + ".");
        }
        return claims.find()
                .map(evidence -> Finding.sure(Delivery.POLL.word(), evidence))
                .orElse(Finding.unsure("", NO_EVIDENCE));
    }

    /** The first of two waiting values between which a dispatcher moves jobs, unless the outbox's rows deny it. */
    private Optional<String> beforeHandover() {
        List<String> waiting = waiting();
        List<String> after = waiting.stream()
                .filter(value -> Vocabulary.is("handed_over", values.word(value)))
                .toList();
        List<String> before =
                waiting.stream().filter(value -> !after.contains(value)).toList();
        if (before.size() != 1 || after.size() != 1 || count(after, true) > count(after, false)) {
            return Optional.empty();
        }
        boolean shown = count(before, true) > 0;
        // A quick dispatcher leaves no job in the first value. Workers that take leases may claim from the table.
        boolean allPublished = count(before, false) == 0
                && tallies.stream().anyMatch(tally -> !tally.unpublished())
                && claims.lock().isEmpty();
        return (shown && count(before, false) <= count(before, true)) || allPublished
                ? Optional.of(before.getFirst())
                : Optional.empty();
    }

    private long count(List<String> among, boolean unpublished) {
        return tallies.stream()
                .filter(tally -> among.contains(tally.state()) && tally.unpublished() == unpublished)
                .mapToLong(Tally::jobs)
                .sum();
    }

    /** The values of a job that waits for its first run. */
    private List<String> waiting() {
        return states.seen(JobState.QUEUED).stream()
                .filter(value -> !states.isRetrying(value))
                .toList();
    }

    /** The value that a retry writes. */
    Finding<String> retryTo(String delivery) {
        List<String> waiting = waiting();
        if (waiting.size() == 1) {
            return Finding.sure(waiting.getFirst(), "The one value that a new job waits in.");
        }
        if (waiting.isEmpty()) {
            return Finding.unsure(
                    "", "No new job is waiting now, so Weir has not seen which value a retry should write.");
        }
        Optional<String> entry = beforeHandover().filter(_ -> delivery.equals(Delivery.OUTBOX.word()));
        if (entry.isPresent()) {
            return Finding.sure(entry.get(), "The value of a job that is not yet published.");
        }
        List<String> indexed =
                claims.indexedValues().stream().filter(waiting::contains).toList();
        return indexed.size() == 1 && delivery.equals(Delivery.POLL.word())
                ? Finding.sure(indexed.getFirst(), "The waiting value that the workers' index covers.")
                : Finding.unsure(
                        "",
                        "Jobs wait as " + String.join(" or ", waiting)
                                + ", and Weir cannot tell which a retry should write.");
    }

    /** Why a row of only the job and the time would be no good in the outbox. */
    Optional<String> unwritableOutbox() {
        Link link = outbox.orElseThrow();
        Examination table = jobs.companions().examine(link);
        if (table.definition().uniqueKeys().contains(List.of(link.own().name()))) {
            return Optional.of(link.table().name() + " takes only one row for each job, so a retry cannot add one.");
        }
        List<Column> written = Stream.concat(Stream.of(link.own()), link.time(Role.ENQUEUED_AT).stream())
                .toList();
        List<Column> message = link.roles().all(Role.PAYLOAD, Role.KIND, Role.QUEUE);
        List<Map<String, String>> rows = table.sample().rows();
        return link.table().columns().stream()
                .filter(column -> !written.contains(column))
                .filter(column -> column.filled()
                        ? link.roles().get(Role.PAYLOAD).equals(Optional.of(column))
                        : column.required()
                                || (message.contains(column)
                                        && rows.stream().anyMatch(row -> Sample.isSet(row, column))))
                .findFirst()
                .map(column -> "A retry needs a new row in " + link.table().name()
                        + ", and Weir does not know what to write in its " + column.name() + ".");
    }
}

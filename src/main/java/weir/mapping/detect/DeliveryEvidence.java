package weir.mapping.detect;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import weir.db.catalog.Relation;
import weir.db.catalog.Relation.Category;
import weir.db.catalog.Relation.Column;
import weir.mapping.detect.RelatedTables.Link;
import weir.mapping.detect.sample.RowSample;
import weir.mapping.detect.sample.RowSampler;
import weir.mapping.detect.sample.StateValues;
import weir.mapping.detect.words.ColumnRole;
import weir.mapping.detect.words.ColumnRoles;
import weir.mapping.detect.words.NameWords;
import weir.mapping.detect.words.Vocabulary;
import weir.model.Answers;
import weir.model.Delivery;
import weir.model.Doubt;
import weir.model.JobState;
import weir.sql.Sql;

/** Works out how workers learn of a job (by polling, an outbox or a broker), and so what a retry must write. */
final class DeliveryEvidence {
    private static final String QUESTION =
            "Do workers look in this table for waiting jobs, or does something else, such as a broker, tell them of each? ";
    static final String NO_EVIDENCE = QUESTION
            + "It has no lease, lock or claim index to show that they look, so a retried job might wait for ever.";

    private static final Sql PUBLICATIONS = Sql.load(DeliveryEvidence.class, "publications");
    /** This many jobs that ran while unpublished show that workers do not wait for the outbox. Fewer may be a race. */
    private static final int MIN_UNPUBLISHED_RUNS = 3;

    private static final Pattern JSON_ID_KEY = Pattern.compile("\"(\\w{0,40}[iI][dD])\"\\s*+:");

    /** So many jobs in a state have, or have not, been published. */
    private record Tally(String state, boolean unpublished, long jobs) {}

    private final TableEvidence jobs;
    private final ColumnRoles roles;
    private final StateGroups states;
    private final StateValues values;
    private final Optional<Link> outbox;
    private final List<Tally> tallies;
    private final ClaimEvidence claims;

    DeliveryEvidence(TableEvidence jobs, ColumnRoles roles, StateGroups states) {
        this.jobs = jobs;
        this.roles = roles;
        this.states = states;
        this.values = jobs.values(states.column());
        this.claims = new ClaimEvidence(jobs, roles, states);
        this.outbox = jobs.relatedTables().outbox();
        this.tallies = outbox.map(link -> tally(link, states.column())).orElse(List.of());
    }

    private List<Tally> tally(Link link, Column state) {
        Optional<Column> published = link.time(ColumnRole.PUBLISHED_AT);
        // Only a foreign key promises that the two columns can be compared.
        if (!link.table().readable()
                || published.isEmpty()
                || (!link.declared() && link.own().category() == Category.OTHER)) {
            return List.of();
        }
        Sql sql = PUBLICATIONS.with(Map.of(
                "outbox", link.table().sql(),
                "tail", jobs.relatedTables().examine(link).sampler().tail(),
                "job", link.own().sql(),
                "published", published.get().sql(),
                "jobs", jobs.table().sql(),
                "key", link.ofJobs().sql(),
                "state", state.sql()));
        return jobs.database()
                .read(transaction -> transaction
                        .query(sql)
                        .bind("limit", RowSampler.ROWS)
                        .map((row, _) ->
                                new Tally(row.getString("state"), row.getBoolean("unpublished"), row.getLong("jobs")))
                        .list());
    }

    Guess<String> delivery() {
        if (outbox.isEmpty()) {
            return byClaims();
        }
        String name = outbox.get().table().name();
        long ranUnpublished = count(states.seen(JobState.RUNNING), true) + count(states.seen(JobState.DONE), true);
        Optional<String> entry = beforeHandover();
        if (entry.isPresent() && ranUnpublished < MIN_UNPUBLISHED_RUNS) {
            return Guess.sure(
                    Delivery.OUTBOX.word(),
                    "A job waits as " + entry.get() + " until its row in " + name + " is published, and then as "
                            + waiting().stream()
                                    .filter(value -> !value.equals(entry.get()))
                                    .findFirst()
                                    .orElseThrow()
                            + ".");
        }
        if (entry.isEmpty() && ranUnpublished >= MIN_UNPUBLISHED_RUNS && unpublishedPrevails(ranUnpublished)) {
            return byClaims();
        }
        return Guess.unsure(
                "", "Do workers hear of jobs through " + name + ", or do they look in this table for waiting ones?");
    }

    /** The question that an unsure answer of {@link #delivery} leaves. */
    Doubt question(Guess<String> delivery) {
        Map<String, Answers> choices = new LinkedHashMap<>();
        choices.put("They look in the table", Answers.NONE.with(Delivery.POLL));
        outbox.ifPresent(_ -> choices.put("Through the outbox", Answers.NONE.with(Delivery.OUTBOX)));
        choices.put("A broker tells them", Answers.NONE.with(Delivery.BROKER));
        return Doubt.ofWriting(
                delivery.why(),
                "--delivery poll if they look in the table" + (outbox.isPresent() ? ", or --delivery outbox" : ""),
                choices);
    }

    /** A dispatcher marks a whole batch after sending it, so on a busy queue a few recent jobs always run while unpublished. */
    private boolean unpublishedPrevails(long ranUnpublished) {
        Optional<Column> created = outbox.flatMap(link -> link.time(ColumnRole.ENQUEUED_AT));
        Optional<Column> published = outbox.flatMap(link -> link.time(ColumnRole.PUBLISHED_AT));
        if (created.isEmpty() || published.isEmpty() || created.get().category() != Category.TIME) {
            return false;
        }
        RowSample rows = jobs.relatedTables().examine(outbox.orElseThrow()).sample();
        long fresh = rows.rows().stream()
                .filter(row -> !RowSample.isSet(row, published.get()))
                .flatMap(row -> RowSample.time(row, created.get()).stream())
                .filter(time -> time.isAfter(rows.at().minusSeconds(60)))
                .count();
        return ranUnpublished - fresh >= MIN_UNPUBLISHED_RUNS;
    }

    private Guess<String> byClaims() {
        Optional<String> broker = signOfBroker();
        if (broker.isPresent()) {
            return Guess.unsure("", QUESTION + broker.get() + " suggests a broker.");
        }
        Optional<Relation> events = jobs.relatedTables().untiedOutbox().filter(_ -> outbox.isEmpty());
        if (events.isPresent() && claims.lock().isEmpty()) {
            return Guess.unsure(
                    "",
                    QUESTION + "They may hear of jobs through " + events.get().name() + ".");
        }
        return claims.find()
                .map(evidence -> Guess.sure(Delivery.POLL.word(), evidence))
                .orElse(Guess.unsure("", NO_EVIDENCE));
    }

    private Optional<String> signOfBroker() {
        // Workers that lock rows may well give a job a second id. With only an index to go by, it may be a broker's.
        Stream<Column> secondIds = claims.lock().isPresent()
                ? Stream.empty()
                : roles.named(ColumnRole.FOREIGN_ID)
                        .filter(column -> !jobs.definition().uniqueKeys().stream()
                                .limit(1)
                                .allMatch(key -> key.contains(column.name())))
                        .filter(column -> jobs.table().referenceFrom(column).isEmpty());
        Stream<String> names = Stream.concat(
                NameWords.of(jobs.table().name()).stream(),
                jobs.longTexts(states.column()).stream()
                        .flatMap(row -> row.values().stream())
                        .flatMap(text -> JSON_ID_KEY.matcher(text).results())
                        .map(key -> key.group(1)));
        return Stream.concat(roles.named(ColumnRole.BROKER), secondIds)
                .map(column -> "The column " + column.name())
                .findFirst()
                .or(() -> names.filter(name -> Vocabulary.roles(name).containsKey(ColumnRole.BROKER))
                        .map(name -> "The name \"" + name + "\"")
                        .findFirst());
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
    Guess<String> retryTo(String delivery) {
        List<String> waiting = waiting();
        if (waiting.size() == 1) {
            return Guess.sure(waiting.getFirst(), "The one value that a new job waits in.");
        }
        if (waiting.isEmpty()) {
            return Guess.unsure(
                    "", "No new job is waiting now, so Weir has not seen which value a retry should write.");
        }
        Optional<String> entry = beforeHandover().filter(_ -> delivery.equals(Delivery.OUTBOX.word()));
        if (entry.isPresent()) {
            return Guess.sure(entry.get(), "The value of a job that is not yet published.");
        }
        List<String> indexed =
                claims.indexedValues().stream().filter(waiting::contains).toList();
        return indexed.size() == 1 && delivery.equals(Delivery.POLL.word())
                ? Guess.sure(indexed.getFirst(), "The waiting value that the workers' index covers.")
                : Guess.unsure(
                        "",
                        "Jobs wait as " + String.join(" or ", waiting)
                                + ", and Weir cannot tell which a retry should write.");
    }

    /** Why a retry cannot add an outbox row that holds only the job's key and the time; empty if it can. */
    Optional<String> unwritableOutbox() {
        Link link = outbox.orElseThrow();
        TableEvidence table = jobs.relatedTables().examine(link);
        if (table.definition().uniqueKeys().contains(List.of(link.own().name()))) {
            return Optional.of(link.table().name() + " takes only one row for each job, so a retry cannot add one.");
        }
        List<Column> written = Stream.concat(Stream.of(link.own()), link.time(ColumnRole.ENQUEUED_AT).stream())
                .toList();
        List<Column> message = link.roles().all(ColumnRole.PAYLOAD, ColumnRole.KIND, ColumnRole.QUEUE);
        List<Map<String, String>> rows = table.sample().rows();
        return link.table().columns().stream()
                .filter(column -> !written.contains(column))
                .filter(column -> column.filled()
                        ? link.roles().get(ColumnRole.PAYLOAD).equals(Optional.of(column))
                        : column.required()
                                || (message.contains(column)
                                        && rows.stream().anyMatch(row -> RowSample.isSet(row, column))))
                .findFirst()
                .map(column -> "A retry needs a new row in " + link.table().name()
                        + ", and Weir does not know what to write in its " + column.name() + ".");
    }
}

package weir.monitor.line;

import java.util.Comparator;
import java.util.List;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.resolve.MappedTable;
import weir.mapping.spec.ClaimOrder;
import weir.mapping.spec.ClaimOrder.Term;
import weir.model.Field;
import weir.monitor.tracking.JobVersion;

/**
 * A claim order as it applies to the rows in memory, the first to be taken first.
 *
 * @param numberedKeys keys begin with a whole number, and are ordered by it
 */
record LineOrder(List<Term> terms, boolean numberedKeys, Ties ties) implements Comparator<JobVersion> {
    /** How jobs that the claim order leaves equal are taken, as those of one upload are. */
    enum Ties {
        /** An index gives equal entries in the order of their rows' addresses. */
        BY_ADDRESS,
        BY_KEY
    }

    /** The orders that workers may follow, the likeliest first. A mapping that gives none is tried with oldest first. */
    static List<LineOrder> candidates(MappedQueue queue) {
        MappedTable jobs = queue.jobs();
        List<Term> terms = queue.claimOrder()
                .map(ClaimOrder::terms)
                .orElse(List.of(new Term(jobs.has(Field.READY_AT) ? Field.READY_AT : Field.ENQUEUED_AT, false, true)));
        String keyType = jobs.keyParts().isEmpty()
                ? jobs.definition(Field.KEY).type()
                : jobs.keyParts().getFirst().type();
        boolean numbered = keyType.matches(Field.Type.INTEGER.pattern);
        LineOrder byKey = new LineOrder(terms, numbered, Ties.BY_KEY);
        return jobs.isView() ? List.of(byKey) : List.of(new LineOrder(terms, numbered, Ties.BY_ADDRESS), byKey);
    }

    @Override
    public int compare(JobVersion one, JobVersion other) {
        for (Term term : terms) {
            int order = switch (term.field()) {
                case PRIORITY -> compare(term, one.priority(), other.priority());
                case READY_AT -> compare(term, one.ready(), other.ready());
                case ENQUEUED_AT -> compare(term, one.enqueued(), other.enqueued());
                default -> term.descending() ? compareKeys(other, one) : compareKeys(one, other);
            };
            if (order != 0) {
                return order;
            }
        }
        if (ties == Ties.BY_KEY || one.relation() != other.relation()) {
            return compareKeys(one, other);
        }
        return one.block() == other.block()
                ? compareNumbers(
                        one.address(),
                        other.address(),
                        one.address().length() - other.address().length())
                : Long.compare(one.block(), other.block());
    }

    private static int compare(Term term, double one, double other) {
        if (Double.isNaN(one) != Double.isNaN(other)) {
            return Double.isNaN(one) == term.nullsFirst() ? -1 : 1;
        }
        return term.descending() ? Double.compare(other, one) : Double.compare(one, other);
    }

    private int compareKeys(JobVersion one, JobVersion other) {
        return compareNumbers(one.key(), other.key(), numberedKeys ? digits(one.key()) - digits(other.key()) : 0);
    }

    /** Of two numbers as text, the longer is the greater. */
    private static int compareNumbers(String one, String other, int moreDigits) {
        return moreDigits != 0 ? moreDigits : one.compareTo(other);
    }

    private static int digits(String key) {
        int slash = key.indexOf('/');
        return slash < 0 ? key.length() : slash;
    }

    /**
     * Until when a job of that priority that falls due goes ahead of this one, in epoch seconds: for ever, never, or
     * until this one is due.
     *
     * @param retry it has been taken before this job, and keeps its key and enqueue time
     */
    double overtakesUntil(JobVersion job, double priority, boolean retry) {
        for (Term term : terms) {
            if (term.field() == Field.READY_AT && !term.descending()) {
                return Double.isNaN(job.ready()) ? Double.NEGATIVE_INFINITY : job.ready();
            }
            int order = term.field() == Field.PRIORITY
                    ? compare(term, priority, job.priority())
                    : (retry || term.descending() ? -1 : 1);
            if (order != 0) {
                return order < 0 ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY;
            }
        }
        return Double.NEGATIVE_INFINITY;
    }
}

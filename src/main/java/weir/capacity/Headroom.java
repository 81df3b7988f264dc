package weir.capacity;

import java.util.ArrayList;
import java.util.List;
import weir.model.Format;

/** Whether a load still suits a PostgreSQL table, by rules of thumb. */
public record Headroom(Fit fit, String sentence, List<String> assumptions) {
    public enum Fit {
        SUITS,
        TEST_IT,
        BROKER
    }

    private static final double COMFORTABLE_RATE = 1_000;
    /** A rule of thumb: from the order of 100,000 jobs a second, a queue belongs in a broker. */
    private static final double BROKER_RATE = 50_000;

    private static final int MAX_CONSUMERS = 3;

    public static Headroom of(Trace trace, ReviewQuestion question) {
        double steady = trace.busiestHourRate() * question.growth();
        String load = Format.rate(steady) + " (" + Format.count(Math.round(steady * 60)) + " a minute)";
        List<String> assumptions = List.of(
                "The load is the "
                        + (trace.isShort() ? "mean of a record shorter than an hour" : "busiest hour on record")
                        + (question.growthPercent() == 0 ? "" : ", with the growth asked for")
                        + ". Shorter bursts only add to the backlog for a while.",
                "Each job goes to " + Format.counted(question.consumers(), "consumer") + ", and finished work is "
                        + (question.routineReplay() ? "" : "not ")
                        + "routinely replayed. Weir cannot see either in the table, so change them if they are wrong.",
                "Rules of thumb, not a test of this server: a table copes with up to " + Format.rate(COMFORTABLE_RATE)
                        + " if claims use an index and vacuum keeps up, and is the wrong tool from "
                        + Format.rate(BROKER_RATE) + ".");
        List<String> reasons = new ArrayList<>();
        if (steady >= BROKER_RATE) {
            reasons.add("a steady " + load + " is more than one table should carry");
        }
        if (question.consumers() > MAX_CONSUMERS) {
            reasons.add(question.consumers() + " consumers each need their own record of every job");
        }
        if (question.routineReplay()) {
            reasons.add("routine replay needs a log, since a table would have to rewrite its rows");
        }
        if (!reasons.isEmpty()) {
            String sentence = "This calls for a broker: " + String.join("; ", reasons) + ".";
            return new Headroom(Fit.BROKER, sentence, assumptions);
        }
        if (steady > COMFORTABLE_RATE) {
            String sentence =
                    "A steady " + load + " is heavy for a PostgreSQL table. It can work: test it at that load.";
            return new Headroom(Fit.TEST_IT, sentence, assumptions);
        }
        return new Headroom(Fit.SUITS, "A PostgreSQL table suits this load of " + load + ".", assumptions);
    }
}

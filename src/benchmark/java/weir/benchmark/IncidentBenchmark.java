package weir.benchmark;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import weir.incident.Scenario;
import weir.incident.Scenario.Outcome;
import weir.incident.Scenarios;

/**
 * Plays the incident suite on real workers, and prints Markdown tables. What Weir said goes to standard error. It exits
 * with 1 if an incident was named late or wrongly, or a look-alike raised anything.
 */
public final class IncidentBenchmark {
    private static final Duration LIMIT = Duration.ofSeconds(30);
    private static final Duration PATIENCE = Duration.ofSeconds(40);

    private IncidentBenchmark() {}

    public static void main(String[] args) throws Exception {
        List<Outcome> all = new ArrayList<>(Scenario.playTogether(Scenarios.INCIDENTS, PATIENCE, PATIENCE));
        System.out.println("| Incident | Finding | Named after | Also raised |\n|---|---|--:|---|");
        for (Outcome outcome : all) {
            System.out.printf(
                    "| %s | %s | %s | %s |%n",
                    outcome.scenario().name(),
                    outcome.scenario().expected().replaceFirst(" ", ": ").replace('_', ' '),
                    Double.isNaN(outcome.seconds()) ? "never" : Math.round(outcome.seconds()) + " s",
                    wrong(outcome));
        }
        System.out.println("\n| Look-alike | Raised in " + PATIENCE.toSeconds() + " s |\n|---|---|");
        for (Outcome outcome : Scenario.playTogether(Scenarios.LOOK_ALIKES, PATIENCE, PATIENCE)) {
            System.out.printf("| %s | %s |%n", outcome.scenario().name(), wrong(outcome));
            all.add(outcome);
        }
        all.forEach(outcome -> System.err.println(outcome.scenario().name() + ": " + outcome.sentence()));
        boolean met = all.stream().allMatch(outcome -> outcome.isRight() && !(outcome.seconds() > LIMIT.toSeconds()));
        System.exit(met ? 0 : 1);
    }

    private static String wrong(Outcome outcome) {
        return outcome.wrong().isEmpty() ? "Nothing" : String.join("; ", outcome.wrong());
    }
}

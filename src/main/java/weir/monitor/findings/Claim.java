package weir.monitor.findings;

import java.util.function.Supplier;
import weir.model.Finding.What;
import weir.model.Severity;

/**
 * What a rule says of one place. Few claims become findings, so the evidence is worded only when it is needed.
 *
 * @param since when its evidence began, in epoch seconds
 * @param isCause it accounts for the jobs that wait at its place
 */
record Claim(
        Site site,
        What what,
        Severity severity,
        double since,
        boolean isCause,
        Supplier<String> evidence,
        String advice) {}

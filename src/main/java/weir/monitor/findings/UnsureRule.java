package weir.monitor.findings;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.model.Finding.What;
import weir.model.Format;
import weir.model.Reading;
import weir.model.Severity;

/** Something keeps Weir from vouching for the numbers. The gravest reason is given. */
final class UnsureRule implements Rule {
    private static final int MAX_VALUES_NAMED = 3;

    @Override
    public @Nullable Claim check(Site site, boolean shown) {
        if (!site.isWhole()) {
            return null;
        }
        Survey survey = site.survey();
        Reading reading = survey.reading();
        if (reading.server().isFarBehind()) {
            return unsure(
                    site,
                    "this is a " + reading.server().describe() + ", so the numbers are that old.",
                    "Watch the primary, or wait for the standby to catch up.");
        }
        if (survey.isTooOld()) {
            return unsure(
                    site,
                    "the last count is " + Format.duration(survey.now() - survey.countedAt()) + " old.",
                    "Run \"weir doctor\" to see what makes counting slow.");
        }
        if (reading.blindSpot() != null && SilenceRule.isSilent(site, false)) {
            return unsure(
                    site,
                    "no job has been seen to finish for " + Format.duration(site.secondsSinceAttemptEnded())
                            + ", but too many wait to see them all.",
                    "Check that the workers are up.");
        }
        if (!reading.doubts().isEmpty()) {
            return unsure(
                    site,
                    "an open question could change the counts.",
                    Format.printable(reading.doubts().getFirst().withCure()));
        }
        List<Map.Entry<String, Long>> unknown = reading.otherValues().entrySet().stream()
                .filter(value -> !survey.setting().knownOthers().contains(value.getKey()))
                .toList();
        long rows = unknown.stream().mapToLong(Map.Entry::getValue).sum();
        if (rows > 0) {
            return unsure(
                    site,
                    Format.counted(rows, "row") + (rows == 1 ? " has" : " have") + " a state that Weir does not know: "
                            + unknown.stream()
                                    .limit(MAX_VALUES_NAMED)
                                    .map(value -> "\"" + value.getKey() + "\"")
                                    .collect(Collectors.joining(", "))
                            + (unknown.size() > MAX_VALUES_NAMED ? " and more." : "."),
                    "Say in the mapping what each value means.");
        }
        return null;
    }

    private static Claim unsure(Site site, String evidence, String advice) {
        return new Claim(site, What.UNSURE, Severity.UNKNOWN, site.now(), false, () -> evidence, advice);
    }

    @Override
    public double clearSeconds() {
        return 0;
    }

    @Override
    public boolean listsTenants() {
        return false;
    }
}

package weir.demo;

import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;

/** The uploads that simulated customers send over time. */
@FunctionalInterface
interface Traffic {
    /** The uploads between two times, which are in seconds since this traffic began. */
    List<Upload> between(double from, double to, RandomGenerator random);

    /** Evenly spaced, so that a test knows what to expect. */
    static Traffic even(double perSecond) {
        return (from, to, random) -> {
            List<Upload> uploads = new ArrayList<>();
            for (long sent = (long) (from * perSecond); sent < (long) (to * perSecond); sent++) {
                uploads.add(Upload.everyday(random));
            }
            return uploads;
        };
    }
}

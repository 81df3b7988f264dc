package weir.scale;

import java.time.ZoneId;
import org.apache.commons.lang3.Strings;

/** A stretch of time, in epoch milliseconds. */
public record TimeRange(long from, long to) {
    public long length() {
        return to - from;
    }

    public boolean contains(long millis) {
        return from <= millis && millis <= to;
    }

    /** The time that lies that far through the range, from 0 to 1. */
    public long at(double fraction) {
        return from + Math.round(fraction * length());
    }

    /** Such as "Mon 4 Jan, 09:00:00 to 09:15:00". */
    public String describe(ZoneId zone) {
        String start = TimeTicks.moment(from, zone);
        String day = start.substring(0, start.indexOf(", ") + 2);
        return start + " to " + Strings.CS.removeStart(TimeTicks.moment(to, zone), day);
    }
}

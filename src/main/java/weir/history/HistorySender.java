package weir.history;

import java.time.Instant;
import java.util.concurrent.ThreadLocalRandom;
import weir.history.HistoryTables.Mark;

/**
 * Passes what a recorder has written to its own file on to the team's store. The store notes how far it has each file
 * in the transaction that adds to it, so an outage, a restart or a restored backup only makes the next sending longer.
 */
public record HistorySender(History own, History team) {
    private static final Resolution HOUR = Resolution.HOUR;

    /** Call it as recording begins. What the file holds from before the first call is sent only by an import. */
    public void begin(Instant now) {
        own.write(file -> {
            if (file.mark(Mark.FILE_ID) == 0) {
                file.setMark(Mark.FILE_ID, ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE));
                // The queue's server, whose clock dates the seconds, may be behind this computer.
                file.setMark(Mark.TEAM_SINCE, now.getEpochSecond() - HOUR.seconds());
            }
        });
    }

    /**
     * Sends up to an hour, and returns whether that was all.
     *
     * @param leads if not, it sends no second that the leader has yet to send, and so only fills that one's gaps
     * @param last whether no sending is to follow
     */
    public boolean send(boolean leads, boolean last) {
        return team.writing(store -> own.reading(file -> send(store, file, leads, last)));
    }

    private static boolean send(HistoryTables store, HistoryTables file, boolean leads, boolean last) {
        long id = file.mark(Mark.FILE_ID);
        String sentMark = "SENT " + id;
        long from = Math.max(store.mark(sentMark), file.mark(Mark.TEAM_SINCE));
        long teamsUntil = store.mark(Mark.RECORDER_SEEN);
        long until = Math.min(file.mark(Mark.RECORDER_SEEN), leads ? Long.MAX_VALUE : teamsUntil);
        if (until <= from) {
            return true;
        }
        store.expireHourly(until);
        long to = until;
        if (until - from > 2L * HOUR.seconds()) {
            // By then the file may have only the longer buckets.
            long hour = file.recordedHours(from).stream().findFirst().orElse(HOUR.floor(until));
            to = Math.min(hour + HOUR.seconds(), HOUR.floor(until));
            new HistoryMerge(store, file, hour, to).copyHours();
        } else {
            new HistoryMerge(store, file, from, to).copySeconds();
            if (last || Resolution.MINUTE.floor(to) > from) {
                new HistoryMerge(store, file, HOUR.floor(from), HOUR.floor(to) + HOUR.seconds()).copyShares();
            }
        }
        store.setMark(sentMark, to);
        if (to > teamsUntil) {
            store.setMark(Mark.RECORDER, id);
            store.setMark(Mark.RECORDER_SEEN, to);
        }
        return to == until;
    }
}

package weir.history;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;
import weir.history.Details.LongWait;
import weir.history.Tally.Peaks;
import weir.model.DatabaseException;
import weir.model.Dimension;
import weir.model.Moves;
import weir.model.TimeHistogram;

/**
 * The bytes of stored {@link Details}: a version and the watched seconds, and then their parts in order, deflated. A whole number takes seven
 * bits a byte, a length of time is in milliseconds, and a dimension goes by its name.
 */
final class DetailsFormat {
    /** The most places of each dimension that are stored. */
    static final int MAX_PLACES = 32;

    /** So that a row fits in one page of SQLite's. */
    static final int MAX_BYTES = 4000;

    private static final byte VERSION = 1;

    /** As in range-of-heads.sql. */
    private static final int HEAD_BYTES = 5;

    private static final int MAX_TEXT = 1000;

    private DetailsFormat() {}

    /** Keeps as many places as fit. */
    static byte[] encode(Details details) {
        for (int most = MAX_PLACES; ; most = most * 3 / 4) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            bytes.writeBytes(ByteBuffer.allocate(HEAD_BYTES)
                    .put(VERSION)
                    .putFloat((float) details.seconds())
                    .array());
            try (DataOutputStream out =
                    new DataOutputStream(new BufferedOutputStream(new DeflaterOutputStream(bytes)))) {
                new Writer(out).details(details.keeping(most));
            } catch (IOException impossible) {
                throw new UncheckedIOException(impossible);
            }
            if (bytes.size() <= MAX_BYTES) {
                return bytes.toByteArray();
            }
        }
    }

    /** The watched seconds, from the first bytes alone. */
    static double seconds(byte[] head) {
        if (head.length < HEAD_BYTES || head[0] != VERSION) {
            throw unreadable(null);
        }
        return ByteBuffer.wrap(head).getFloat(1);
    }

    static Details decode(byte[] bytes) {
        double seconds = seconds(bytes);
        try (DataInputStream in = new DataInputStream(new BufferedInputStream(
                new InflaterInputStream(new ByteArrayInputStream(bytes, HEAD_BYTES, bytes.length - HEAD_BYTES))))) {
            return new Reader(in).details(seconds);
        } catch (IOException | IllegalArgumentException garbled) {
            throw unreadable(garbled);
        }
    }

    private static DatabaseException unreadable(@Nullable Throwable cause) {
        return new DatabaseException(
                DatabaseException.Kind.OTHER,
                "The places and errors in this history are damaged, or were recorded by a newer Weir.",
                cause);
    }

    private record Writer(DataOutputStream out) {
        void details(Details details) throws IOException {
            numbers(details.unplaced());
            out.writeBoolean(details.exact());
            out.writeBoolean(details.showsFailures());
            tally(details.whole());
            numbers(details.places().size());
            for (Map.Entry<Dimension, PlaceTallies> some : details.places().entrySet()) {
                texts(some.getKey().name());
                out.writeBoolean(some.getValue().cut());
                numbers(some.getValue().byName().size());
                for (Map.Entry<@Nullable String, Tally> place :
                        some.getValue().byName().entrySet()) {
                    name(place.getKey());
                    tally(place.getValue());
                }
            }
            numbers(details.longestWaits().size());
            for (LongWait wait : details.longestWaits()) {
                texts(wait.job());
                name(wait.tenant());
                numbers(millis(wait.seconds()), wait.started().toEpochMilli());
            }
        }

        private void tally(Tally tally) throws IOException {
            Peaks peaks = tally.peaks();
            Moves moves = tally.moves();
            numbers(millis(tally.waited()), peaks.backlog(), millis(peaks.oldestWait()));
            numbers(peaks.running() - Peaks.UNKNOWN, peaks.backingOff() - Peaks.UNKNOWN);
            numbers(moves.arrived(), moves.started(), moves.succeeded(), moves.failed());
            numbers(moves.backedOff(), moves.returned(), moves.removed(), moves.extraAttempts());
            numbers(tally.lastWorked());
            for (TimeHistogram histogram : List.of(tally.runs(), tally.waits())) {
                numbers(histogram.first(), histogram.counts().length);
                numbers(histogram.counts());
            }
            numbers(tally.errors().size());
            for (Map.Entry<String, Long> error : tally.errors().entrySet()) {
                texts(error.getKey());
                numbers(error.getValue());
            }
            out.writeBoolean(tally.troubled());
            out.writeBoolean(tally.partial());
        }

        private void name(@Nullable String name) throws IOException {
            out.writeBoolean(name != null);
            if (name != null) {
                texts(name);
            }
        }

        private void texts(String... texts) throws IOException {
            for (String text : texts) {
                out.writeUTF(text.length() > MAX_TEXT ? text.substring(0, MAX_TEXT) + "…" : text);
            }
        }

        private void numbers(long... numbers) throws IOException {
            for (long number : numbers) {
                long left = number;
                for (; left >>> 7 != 0; left >>>= 7) {
                    out.write((int) ((left & 0x7f) | 0x80));
                }
                out.write((int) left);
            }
        }

        private static long millis(double seconds) {
            return Math.round(seconds * 1000);
        }
    }

    private record Reader(DataInputStream in) {
        Details details(double seconds) throws IOException {
            long unplaced = number();
            boolean exact = in.readBoolean();
            boolean showsFailures = in.readBoolean();
            Tally whole = tally();
            Map<Dimension, PlaceTallies> places = new EnumMap<>(Dimension.class);
            for (long dimensions = number(); dimensions > 0; dimensions--) {
                Dimension dimension = Dimension.valueOf(in.readUTF());
                boolean cut = in.readBoolean();
                Map<@Nullable String, Tally> byName = new HashMap<>();
                for (long left = number(); left > 0; left--) {
                    byName.put(name(), tally());
                }
                places.put(dimension, new PlaceTallies(byName, cut));
            }
            List<LongWait> waits = new ArrayList<>();
            for (long left = number(); left > 0; left--) {
                waits.add(new LongWait(in.readUTF(), name(), seconds(), time()));
            }
            return new Details(seconds, exact, showsFailures, unplaced, whole, places, waits);
        }

        private Tally tally() throws IOException {
            return new Tally(
                    seconds(),
                    new Peaks(number(), seconds(), number() + Peaks.UNKNOWN, number() + Peaks.UNKNOWN),
                    new Moves(number(), number(), number(), number(), number(), number(), number(), number()),
                    number(),
                    histogram(),
                    histogram(),
                    errors(),
                    in.readBoolean(),
                    in.readBoolean());
        }

        private TimeHistogram histogram() throws IOException {
            int first = (int) number();
            LongStream.Builder counts = LongStream.builder();
            for (long left = number(); left > 0; left--) {
                counts.add(number());
            }
            return new TimeHistogram(first, counts.build().toArray());
        }

        private Map<String, Long> errors() throws IOException {
            Map<String, Long> errors = new HashMap<>();
            for (long left = number(); left > 0; left--) {
                errors.put(in.readUTF(), number());
            }
            return Map.copyOf(errors);
        }

        private @Nullable String name() throws IOException {
            return in.readBoolean() ? in.readUTF() : null;
        }

        private Instant time() throws IOException {
            return Instant.ofEpochMilli(number());
        }

        private double seconds() throws IOException {
            return (double) number() / 1000;
        }

        private long number() throws IOException {
            long number = 0;
            for (int shift = 0; ; shift += 7) {
                int part = in.readUnsignedByte();
                number |= (long) (part & 0x7f) << shift;
                if (part < 0x80) {
                    return number;
                }
            }
        }
    }
}

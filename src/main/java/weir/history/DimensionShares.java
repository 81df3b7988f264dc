package weir.history;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * How the jobs of a stretch of time divide among the values of a dimension, such as tenants. Only the largest
 * of each minute are named, so a named one may also have a little among the others.
 *
 * @param top largest first
 * @param others everyone else together
 */
public record DimensionShares(List<Share> top, Share others) {
    static final int NAMED = 8;
    private static final int MAX_NAME = 64;
    private static final Share NOBODY = new Share(null, 0, 0);

    /**
     * One value's part. Jobs that have no value have a null name.
     *
     * @param waited job-seconds in the backlog
     * @param arrivals new jobs, which are told apart only in a reconstructed or simulated past
     */
    public record Share(@Nullable String name, double waited, double arrivals) {
        Share plus(Share other) {
            return new Share(name, waited + other.waited, arrivals + other.arrivals);
        }
    }

    public static DimensionShares of(List<Share> shares) {
        return merge(List.of(new DimensionShares(shares, NOBODY)));
    }

    public static DimensionShares merge(List<DimensionShares> parts) {
        Map<@Nullable String, Share> byName = new HashMap<>();
        Share others = NOBODY;
        for (DimensionShares part : parts) {
            part.top.forEach(share -> byName.merge(share.name(), share, Share::plus));
            others = others.plus(part.others);
        }
        List<Share> ranked = byName.values().stream()
                .sorted(Comparator.comparingDouble(Share::waited)
                        .thenComparingDouble(Share::arrivals)
                        .reversed())
                .toList();
        return new DimensionShares(
                ranked.stream().limit(NAMED).toList(),
                ranked.stream().skip(NAMED).reduce(others, Share::plus));
    }

    DimensionShares plus(DimensionShares other) {
        return merge(List.of(this, other));
    }

    /** Of two records of the same time, the one that saw more waiting. */
    DimensionShares fuller(DimensionShares other) {
        return other.sum(Share::waited) > sum(Share::waited) ? other : this;
    }

    /** A share's part of the waiting, from 0 to 1, or of the arrivals if no waiting is known. */
    public double fraction(Share share) {
        ToDoubleFunction<Share> measure = sum(Share::waited) == 0 ? Share::arrivals : Share::waited;
        return measure.applyAsDouble(share) == 0 ? 0 : measure.applyAsDouble(share) / sum(measure);
    }

    private double sum(ToDoubleFunction<Share> measure) {
        return top.stream().mapToDouble(measure).sum() + measure.applyAsDouble(others);
    }

    byte[] encode() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(bytes)) {
            write(others, out);
            for (Share share : top) {
                write(share, out);
            }
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return bytes.toByteArray();
    }

    private static void write(Share share, DataOutputStream out) throws IOException {
        String name = share.name();
        out.writeBoolean(name != null);
        if (name != null) {
            out.writeUTF(name.length() > MAX_NAME ? name.substring(0, MAX_NAME - 1) + "…" : name);
        }
        out.writeFloat((float) share.waited());
        out.writeFloat((float) share.arrivals());
    }

    static DimensionShares decode(byte[] bytes) {
        List<Share> shares = new ArrayList<>();
        try (DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes))) {
            do {
                shares.add(new Share(in.readBoolean() ? in.readUTF() : null, in.readFloat(), in.readFloat()));
            } while (in.available() > 0);
        } catch (IOException cutShort) {
            throw new UncheckedIOException(cutShort);
        }
        return new DimensionShares(shares.subList(1, shares.size()), shares.getFirst());
    }
}

package weir.detect;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import weir.detect.Table.Column;

/** Looks for proof of the zone that a table's zone-less timestamps are in. */
final class Zones {
    private static final Pattern DECLARED = Pattern.compile("(?:timezone\\(|AT TIME ZONE )'([^']+)'");
    private static final Pattern UUID_7 = Pattern.compile("\\p{XDigit}{8}-\\p{XDigit}{4}-7\\p{XDigit}{3}-[89ab].{16}");
    private static final long STEP_SECONDS = 15 * 60;
    private static final long SLACK_SECONDS = 20;
    private static final int WITNESSES = 3;
    private static final Duration SECOND_LOOK = Duration.ofSeconds(1);

    private final Table table;
    private final Sampler sampler;
    private final Sample sample;
    private final Roles roles;

    Zones(Table table, Sampler sampler, Sample sample, Roles roles) {
        this.table = table;
        this.sampler = sampler;
        this.sample = sample;
        this.roles = roles;
    }

    Finding<String> find() {
        List<Column> stamped = roles.all(Role.ENQUEUED_AT, Role.UPDATED, Role.STARTED_AT, Role.FINISHED_AT).stream()
                .filter(column -> column.type() == Table.Type.ZONELESS)
                .toList();
        return declared()
                .or(() -> stamped.stream().findFirst().flatMap(this::witnessed))
                .orElseGet(() -> watched(stamped));
    }

    private Optional<Finding<String>> declared() {
        for (Column column : table.columns()) {
            Matcher zone = DECLARED.matcher(sampler.definition().of(column).initial());
            if (column.type() == Table.Type.ZONELESS && zone.find()) {
                return place(zone.group(1))
                        .map(name -> Finding.sure(name, "The default of " + column.name() + " says so."));
            }
        }
        return Optional.empty();
    }

    /** Another column of the same rows holds the same moment, with its zone. */
    private Optional<Finding<String>> witnessed(Column column) {
        if (!isCreation(column)) {
            return Optional.empty();
        }
        for (Column witness : table.columns()) {
            Function<Map<String, String>, Optional<Instant>> moment =
                    witness.type() == Table.Type.TIME && isCreation(witness)
                            ? row -> Sample.time(row, witness)
                            : row -> uuidTime(row.getOrDefault(witness.name(), ""));
            List<Duration> gaps = sample.rows().stream()
                    .flatMap(row -> Sample.time(row, column)
                            .flatMap(local -> moment.apply(row).map(actual -> Duration.between(actual, local)))
                            .stream())
                    .toList();
            if (gaps.size() >= WITNESSES
                    && gaps.stream().allMatch(gap -> offset(gap).equals(offset(gaps.getFirst())))) {
                return offset(gaps.getFirst())
                        .map(offset -> measured(offset, column.name() + " agrees with " + witness.name()));
            }
        }
        return Optional.empty();
    }

    /** A deadline can be a whole number of hours from any time, so only a second time of creation is a witness. */
    private boolean isCreation(Column column) {
        return roles.named(Role.ENQUEUED_AT).anyMatch(column::equals);
    }

    private static Optional<Instant> uuidTime(String text) {
        return UUID_7.matcher(text).matches()
                ? Optional.of(Instant.ofEpochMilli(
                        Long.parseLong(text.substring(0, 13).replace("-", ""), 16)))
                : Optional.empty();
    }

    /** A row that looks new could be an old one in another zone. One that is written between two looks is new. */
    private Finding<String> watched(List<Column> stamped) {
        Optional<Instant> newest = newest(sample, stamped);
        if (newest.flatMap(local -> offset(local, sample.at())).isPresent()) {
            LockSupport.parkNanos(SECOND_LOOK.toNanos());
            Sample later = sampler.rows();
            Optional<ZoneOffset> offset = newest(later, stamped)
                    .filter(local -> local.isAfter(newest.orElseThrow()))
                    .flatMap(local -> offset(local, later.at()));
            if (offset.isPresent()) {
                return measured(offset.get(), "A row that was written just now agrees with the clock");
            }
        }
        String server = place(sampler.definition().serverZone()).orElse("UTC");
        if (newest.filter(local -> local.isAfter(sample.at().plusSeconds(SLACK_SECONDS)))
                .isPresent()) {
            return Finding.unsure(
                    server.equals("UTC") ? "" : server,
                    "In UTC the newest row would be in the future, so it is not UTC.");
        }
        return Finding.unsure(
                "UTC",
                "Nothing proves it. Rails, Prisma and Ecto write UTC; now() writes the session's zone, and the server's is "
                        + server + ".");
    }

    private static Optional<Instant> newest(Sample sample, List<Column> columns) {
        return sample.rows().stream()
                .flatMap(row -> columns.stream().flatMap(column -> Sample.time(row, column).stream()))
                .max(Comparator.naturalOrder());
    }

    private static Optional<ZoneOffset> offset(Instant local, Instant actual) {
        return offset(Duration.between(actual, local));
    }

    private static Optional<ZoneOffset> offset(Duration gap) {
        long seconds = gap.toSeconds();
        long whole = Math.round((double) seconds / STEP_SECONDS) * STEP_SECONDS;
        return Math.abs(seconds - whole) <= SLACK_SECONDS && Math.abs(whole) <= 14 * 3600
                ? Optional.of(ZoneOffset.ofTotalSeconds((int) whole))
                : Optional.empty();
    }

    /** An offset does not say when the clocks change, so any but UTC's needs the server's zone to name it. */
    private Finding<String> measured(ZoneOffset offset, String evidence) {
        return Stream.concat(Stream.of("UTC"), place(sampler.definition().serverZone()).stream())
                .filter(zone ->
                        ZoneId.of(zone).getRules().getOffset(sample.at()).equals(offset))
                .findFirst()
                .map(zone -> Finding.sure(zone, evidence + " in " + zone + "."))
                .orElseGet(
                        () -> Finding.unsure("", evidence + " at UTC" + offset + ", which does not tell the place."));
    }

    private static Optional<String> place(String name) {
        return name.matches("(?i)(etc/)?(utc|gmt)")
                ? Optional.of("UTC")
                : ZoneId.getAvailableZoneIds().stream()
                        .filter(name::equalsIgnoreCase)
                        .findFirst();
    }
}

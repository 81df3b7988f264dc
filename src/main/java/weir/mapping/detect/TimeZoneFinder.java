package weir.mapping.detect;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import weir.db.catalog.Relation;
import weir.db.catalog.Relation.Category;
import weir.db.catalog.Relation.Column;
import weir.mapping.detect.sample.RowSample;
import weir.mapping.detect.sample.RowSampler;
import weir.mapping.detect.words.ColumnRole;
import weir.mapping.detect.words.ColumnRoles;
import weir.mapping.detect.words.NameWords;

/** Looks for proof of the zone that a table's zone-less timestamps are in. */
record TimeZoneFinder(
        Relation table, RowSampler sampler, RowSample sample, ColumnRoles roles, Collection<Relation> tables) {
    private static final Pattern DECLARED = Pattern.compile("(?:timezone\\(|AT TIME ZONE )'([^']+)'");
    private static final Pattern UUID_7 = Pattern.compile("\\p{XDigit}{8}-\\p{XDigit}{4}-7\\p{XDigit}{3}-[89ab].{16}");
    private static final long STEP_SECONDS = 15 * 60;
    private static final long SLACK_SECONDS = 20;
    private static final int MIN_AGREEING_ROWS = 3;
    private static final Duration BETWEEN_SAMPLES = Duration.ofSeconds(1);

    Guess<String> find() {
        List<Column> zoneless =
                roles
                        .all(ColumnRole.ENQUEUED_AT, ColumnRole.UPDATED, ColumnRole.STARTED_AT, ColumnRole.FINISHED_AT)
                        .stream()
                        .filter(column -> column.category() == Category.ZONELESS)
                        .toList();
        return declared()
                .or(() -> zoneless.stream().findFirst().flatMap(this::byOtherColumn))
                .or(() -> byCustom(zoneless))
                .orElseGet(() -> byNewRows(zoneless));
    }

    /** A name such as CreatedOnUtc, or the bookkeeping of a library that writes UTC, unless a row would then be in the future. */
    private Optional<Guess<String>> byCustom(List<Column> zoneless) {
        Stream<String> names = table.columns().stream()
                .filter(column -> column.category() == Category.ZONELESS
                        && NameWords.of(column.name()).contains("utc"))
                .map(column -> "The name of " + column.name() + " says so.");
        Stream<String> libraries = tables.stream()
                .filter(this::writesUtc)
                .map(other -> "The table " + other.name() + " belongs to a library that writes UTC.");
        return Stream.concat(names, libraries)
                .findFirst()
                .filter(_ -> !isAhead(newest(sample, zoneless)))
                .map(why -> Guess.sure("UTC", why));
    }

    private boolean writesUtc(Relation other) {
        boolean beside = other.schema().equals(table.schema()) || other.schema().equals("public");
        return switch (other.name()) {
            case "_prisma_migrations", "ar_internal_metadata" -> beside;
            // Ecto's has this column.
            case "schema_migrations" -> beside && other.column("inserted_at").isPresent();
            // Drizzle leaves its defaults to the server.
            case "__drizzle_migrations" ->
                zoneNamed(sampler.definition().serverZone()).equals(Optional.of("UTC"));
            default -> false;
        };
    }

    private boolean isAhead(Optional<Instant> local) {
        return local.filter(time -> time.isAfter(sample.at().plusSeconds(SLACK_SECONDS)))
                .isPresent();
    }

    private Optional<Guess<String>> declared() {
        for (Column column : table.columns()) {
            Matcher zone = DECLARED.matcher(sampler.definition().inFull(column).defaultSql());
            if (column.category() == Category.ZONELESS && zone.find()) {
                return zoneNamed(zone.group(1))
                        .map(name -> Guess.sure(name, "The default of " + column.name() + " says so."));
            }
        }
        return Optional.empty();
    }

    /** Another column of the same rows holds the same moment, with its zone. */
    private Optional<Guess<String>> byOtherColumn(Column column) {
        if (!isCreation(column)) {
            return Optional.empty();
        }
        for (Column other : table.columns()) {
            Function<Map<String, String>, Optional<Instant>> moment =
                    other.category() == Category.TIME && isCreation(other)
                            ? row -> RowSample.time(row, other)
                            : row -> uuidTime(row.getOrDefault(other.name(), ""));
            List<Duration> gaps = sample.rows().stream()
                    .flatMap(row -> RowSample.time(row, column)
                            .flatMap(local -> moment.apply(row).map(actual -> Duration.between(actual, local)))
                            .stream())
                    .toList();
            if (gaps.size() >= MIN_AGREEING_ROWS
                    && gaps.stream().allMatch(gap -> offset(gap).equals(offset(gaps.getFirst())))) {
                return offset(gaps.getFirst())
                        .map(offset -> measured(offset, column.name() + " agrees with " + other.name()));
            }
        }
        return Optional.empty();
    }

    /** Only two creation times may be compared: a deadline can be whole hours away and would look like an offset. */
    private boolean isCreation(Column column) {
        return roles.named(ColumnRole.ENQUEUED_AT).anyMatch(column::equals);
    }

    private static Optional<Instant> uuidTime(String text) {
        return UUID_7.matcher(text).matches()
                ? Optional.of(Instant.ofEpochMilli(
                        Long.parseLong(text.substring(0, 13).replace("-", ""), 16)))
                : Optional.empty();
    }

    /** Compares the clock with a row that is written between two samples. One that only looks new may be in another zone. */
    private Guess<String> byNewRows(List<Column> zoneless) {
        Optional<Instant> newest = newest(sample, zoneless);
        if (newest.flatMap(local -> offset(local, sample.at())).isPresent()) {
            LockSupport.parkNanos(BETWEEN_SAMPLES.toNanos());
            RowSample later = sampler.rows();
            Optional<ZoneOffset> offset = newest(later, zoneless)
                    .filter(local -> local.isAfter(newest.orElseThrow()))
                    .flatMap(local -> offset(local, later.at()));
            if (offset.isPresent()) {
                return measured(offset.get(), "A row that was written just now agrees with the clock");
            }
        }
        String server = zoneNamed(sampler.definition().serverZone()).orElse("UTC");
        if (isAhead(newest)) {
            return Guess.unsure(
                    server.equals("UTC") ? "" : server,
                    "In UTC the newest row would be in the future, so it is not UTC.");
        }
        return Guess.unsure(
                "UTC",
                "Nothing proves it. Rails, Prisma and Ecto write UTC; now() writes the session's zone, and the server's is "
                        + server + ".");
    }

    private static Optional<Instant> newest(RowSample sample, List<Column> columns) {
        return sample.rows().stream()
                .flatMap(row -> columns.stream().flatMap(column -> RowSample.time(row, column).stream()))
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

    /** Names the zone of a measured offset: UTC or the server's. An offset alone does not say when the clocks change. */
    private Guess<String> measured(ZoneOffset offset, String evidence) {
        return Stream.concat(Stream.of("UTC"), zoneNamed(sampler.definition().serverZone()).stream())
                .filter(zone ->
                        ZoneId.of(zone).getRules().getOffset(sample.at()).equals(offset))
                .findFirst()
                .map(zone -> Guess.sure(zone, evidence + " in " + zone + "."))
                .orElseGet(() -> Guess.unsure("", evidence + " at UTC" + offset + ", which does not tell the place."));
    }

    private static Optional<String> zoneNamed(String name) {
        return name.matches("(?i)(etc/)?(utc|gmt)")
                ? Optional.of("UTC")
                : ZoneId.getAvailableZoneIds().stream()
                        .filter(name::equalsIgnoreCase)
                        .findFirst();
    }
}

package weir.history;

import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.EnumUtils;
import org.apache.commons.lang3.StringUtils;
import org.jdbi.v3.core.statement.PreparedBatch;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.ObjectReader;
import weir.model.Dimension;
import weir.model.Finding;
import weir.model.Severity;
import weir.sql.Sql;
import weir.store.JsonFiles;
import weir.store.Tables;

/** The recorded findings within one transaction. Times are epoch seconds. */
record FindingTable(Tables tables) {
    private static final int MAX_KEPT = 3000;
    private static final int MAX_TEXT = 500;
    private static final int MAX_NAME = 200;
    private static final ObjectReader READER =
            JsonFiles.MAPPER.readerFor(Stored.class).without(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

    record Stored(String what, String severity, Map<String, String> place, String evidence, String hit, String advice) {
        static Stored of(Finding finding) {
            Map<String, String> place = new TreeMap<>();
            finding.place().forEach((dimension, name) -> place.put(dimension.word(), name));
            return new Stored(
                    finding.what().word(),
                    finding.severity().word(),
                    place,
                    StringUtils.abbreviate(finding.evidence(), MAX_TEXT),
                    StringUtils.abbreviate(finding.hit(), MAX_TEXT),
                    StringUtils.abbreviate(finding.advice(), MAX_TEXT));
        }

        /** Empty for a finding that only a newer Weir knows. */
        Optional<Finding> since(Instant since) {
            Finding.What known = EnumUtils.getEnumIgnoreCase(Finding.What.class, what);
            Map<Dimension, String> where = new EnumMap<>(Dimension.class);
            Stream.of(Dimension.values())
                    .filter(dimension -> place.containsKey(dimension.word()))
                    .forEach(dimension -> where.put(dimension, place.getOrDefault(dimension.word(), "")));
            Severity level = EnumUtils.getEnumIgnoreCase(Severity.class, severity, Severity.UNKNOWN);
            return known == null || where.size() < place.size()
                    ? Optional.empty()
                    : Optional.of(new Finding(known, level, where, since, evidence, hit, advice));
        }
    }

    List<RecordedFinding> between(long from, long to) {
        return tables
                .query(sql("findings"))
                .bind("from", from)
                .bind("to", to)
                .map((row, _) -> {
                    Instant until = Instant.ofEpochSecond(row.getLong("seen"));
                    return READER.<Stored>readValue(row.getString("data"))
                            .since(Instant.ofEpochSecond(row.getLong("since")))
                            .map(finding -> new RecordedFinding(finding, until));
                })
                .list()
                .stream()
                .flatMap(Optional::stream)
                .toList();
    }

    /** Lengthens the stored stretches that these touch, and adds the rest. Doing it again changes nothing. */
    void add(List<RecordedFinding> stretches) {
        if (stretches.isEmpty()) {
            return;
        }
        long from = stretches.stream()
                .mapToLong(each -> each.since().getEpochSecond())
                .min()
                .orElseThrow();
        long to = stretches.stream()
                .mapToLong(each -> each.until().getEpochSecond())
                .max()
                .orElseThrow();
        Set<String> keys = stretches.stream().map(each -> each.finding().key()).collect(Collectors.toSet());
        List<RecordedFinding> stored =
                between(from - RecordedFinding.BRIDGED_SECONDS, to + 1 + RecordedFinding.BRIDGED_SECONDS).stream()
                        .filter(each -> keys.contains(each.finding().key()))
                        .toList();
        List<RecordedFinding> joined = RecordedFinding.joined(
                Stream.concat(stored.stream(), stretches.stream()).toList());
        write("forget-finding", stored.stream().filter(each -> !joined.contains(each)));
        write("put-finding", joined.stream().filter(each -> !stored.contains(each)));
    }

    private void write(String statement, Stream<RecordedFinding> stretches) {
        try (PreparedBatch batch = tables.batch(sql(statement))) {
            stretches.forEach(each -> batch.add(Map.of(
                    "key", key(each.finding()),
                    "since", each.since().getEpochSecond(),
                    "seen", each.until().getEpochSecond(),
                    "data", JsonFiles.MAPPER.writeValueAsString(Stored.of(each.finding())))));
            batch.execute();
        }
    }

    /** An index holds only so much, and a tenant's name can be of any length. */
    private static String key(Finding finding) {
        String key = finding.key();
        return key.length() > MAX_NAME ? StringUtils.abbreviate(key, MAX_NAME) + key.hashCode() : key;
    }

    void expire(long before) {
        tables.update(sql("expire-findings"), Map.of("before", before, "most", MAX_KEPT));
    }

    private static Sql sql(String name) {
        return Sql.load(FindingTable.class, name);
    }
}

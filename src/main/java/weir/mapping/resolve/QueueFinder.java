package weir.mapping.resolve;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.db.Transaction;
import weir.db.catalog.Catalog;
import weir.db.catalog.Relation;
import weir.db.catalog.TableName;
import weir.db.libpq.Source;
import weir.mapping.spec.LazyPreset;
import weir.mapping.spec.Mapping;
import weir.model.UsageException;

/** Finds the queue in a database by fitting mappings to its catalog. It never guesses among several. */
public record QueueFinder(Transaction transaction, Source source) {
    private record Candidate(Mapping mapping, Relation table) {
        boolean fits() {
            return mapping.jobs().fits(table, "j");
        }
    }

    /** The one table that has the columns of one of the mappings, among those of that name if a name is given. */
    public Optional<MappedQueue> recognise(List<LazyPreset> presets, @Nullable String table) {
        List<Relation> named = Catalog.named(
                transaction,
                presets.stream().map(preset -> name(preset, table).table()).toList());
        List<Candidate> fitting = presets.stream()
                .flatMap(preset -> name(preset, table).among(named).stream()
                        .map(found -> new Candidate(preset.mapping().get(), found)))
                .filter(Candidate::fits)
                .toList();
        // A table that has the mapping's own name comes before its look-alikes, such as an archive.
        if (fitting.isEmpty() && table == null) {
            fitting = presets.stream()
                    .map(preset -> preset.mapping().get())
                    .filter(mapping -> mapping.jobs().anyName())
                    .flatMap(mapping -> Catalog.withColumns(
                                    transaction, mapping.jobs().namedColumns())
                            .stream()
                            .map(found -> new Candidate(mapping, found)))
                    .filter(Candidate::fits)
                    .toList();
        }
        return fitting.isEmpty() ? Optional.empty() : Optional.of(fitOnly(fitting));
    }

    /** Fits a mapping that was chosen for this database, or says why it does not fit. */
    public MappedQueue find(Mapping mapping, @Nullable String table) {
        return recognise(List.of(LazyPreset.of(mapping)), table).orElseGet(() -> {
            String name = table == null ? mapping.jobs().table() : table;
            List<Relation> named = Catalog.lookUp(transaction, name);
            if (named.isEmpty()) {
                throw Catalog.noTable(transaction, source, name);
            }
            return new QueueResolver(transaction, source, mapping, named.getFirst()).fit();
        });
    }

    /** Fits a queue's mapping to the table that now has its name. */
    public MappedQueue again(MappedQueue known) {
        return new QueueResolver(transaction, source, known).fit();
    }

    /** Why neither a preset nor the detector found a queue. */
    public UsageException noQueue(@Nullable String table) {
        if (table != null && Catalog.lookUp(transaction, table).isEmpty()) {
            return Catalog.noTable(transaction, source, table);
        }
        return new UsageException((table == null
                        ? "Weir found no queue in the database \"" + source.database()
                                + "\". Check that this is the right database"
                        : "Weir found no queue in the table \"" + table.strip()
                                + "\". Check that this is the right table")
                + ", or describe yours in a mapping file (--mapping FILE).");
    }

    private MappedQueue fitOnly(List<Candidate> candidates) {
        List<Candidate> readable = candidates.stream()
                .filter(found -> QueueResolver.readInPlaceOf(
                                found.mapping().jobs(), found.table(), name -> Catalog.lookUp(transaction, name))
                        .readable())
                .toList();
        List<String> names = readable.stream()
                .map(found -> found.table().fullName())
                .distinct()
                .toList();
        if (names.size() > 1) {
            throw new UsageException("This database has several queues: "
                    + names.stream().limit(20).collect(Collectors.joining(", "))
                    + ". Name the one to watch (--table SCHEMA.NAME).");
        }
        // Where several presets fit one table, the first is the most particular.
        Candidate chosen = readable.isEmpty() ? candidates.getFirst() : readable.getFirst();
        return new QueueResolver(transaction, source, chosen.mapping(), chosen.table()).fit();
    }

    private static TableName name(LazyPreset preset, @Nullable String table) {
        return TableName.parse(table == null ? preset.table() : table);
    }
}

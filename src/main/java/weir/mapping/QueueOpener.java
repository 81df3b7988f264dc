package weir.mapping;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import weir.db.Database;
import weir.db.libpq.Source;
import weir.db.saved.Profile;
import weir.mapping.QueueConnection.Origin;
import weir.mapping.detect.DoubtWatch;
import weir.mapping.detect.MappingDetector;
import weir.mapping.detect.Proposal;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.resolve.QueueFinder;
import weir.mapping.resolve.StateSpellingCheck;
import weir.mapping.spec.Mapping;
import weir.mapping.spec.MappingFiles;
import weir.model.UsageException;

/** Finds the mapping that a new connection starts with. */
final class QueueOpener {
    private QueueOpener() {}

    static QueueConnection withMapping(Profile profile, Database database, Mapping mapping) {
        boolean preset = MappingFiles.isPreset(Objects.requireNonNull(profile.mapping()));
        MappedQueue queue = QueueConnection.fit(
                database, preset ? mapping : DoubtWatch.inZone(mapping, profile.answers()), profile.table());
        if (preset) {
            return withPreset(profile, database, queue);
        }
        StateSpellingCheck.check(database, queue);
        if (!profile.answers().meanings().isEmpty()) {
            queue = QueueConnection.fit(
                    database, DoubtWatch.answered(database, queue, profile.answers()), profile.table());
        }
        QueueConnection connection = new QueueConnection(profile, database, queue, Origin.FILE, List.of());
        connection.checkRows();
        return connection;
    }

    private static QueueConnection withPreset(Profile profile, Database database, MappedQueue queue) {
        if (!profile.answers().meanings().isEmpty()) {
            throw new UsageException("The preset " + queue.mapping().name()
                    + " knows its states. Leave --state VALUE=STATE out, or use a mapping file.");
        }
        Mapping preset = queue.mapping();
        Mapping zoned = preset.jobs().timeZone() == null ? preset : DoubtWatch.inZone(preset, profile.answers());
        MappedQueue fitted = zoned.equals(preset)
                ? queue
                : QueueConnection.fit(database, zoned, queue.jobs().relation().sql());
        QueueConnection connection = new QueueConnection(profile, database, fitted, Origin.PRESET, List.of());
        connection.checkRows();
        return connection;
    }

    /** By a preset that fits or, failing that, by detection. */
    static QueueConnection discover(Profile profile, Database database) {
        Source source = profile.source();
        String table = profile.table();
        Optional<MappedQueue> known = database.readPiecemeal(
                transaction -> new QueueFinder(transaction, source).recognise(MappingFiles.presets(), table));
        if (known.isPresent()) {
            return withPreset(profile, database, known.get());
        }
        Proposal detected = MappingDetector.detect(database, table, profile.answers())
                .orElseThrow(() ->
                        database.readPiecemeal(transaction -> new QueueFinder(transaction, source).noQueue(table)));
        return new QueueConnection(
                profile,
                database,
                QueueConnection.fit(database, detected.readable(), table),
                Origin.DETECTED,
                detected.countDoubts());
    }
}

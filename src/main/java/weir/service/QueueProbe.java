package weir.service;

import weir.db.Database;
import weir.db.Encryption;
import weir.db.saved.Profile;
import weir.health.Doctor;
import weir.health.HealthReport;
import weir.health.HealthThresholds;
import weir.mapping.QueueConnection;

/** Looks at a queue without keeping it open. Each method blocks. */
public final class QueueProbe {
    /** What a connection that works leads to. */
    public record Found(QueueDescription queue, Encryption encryption) {}

    private QueueProbe() {}

    /** Only connects, to learn whether the server takes the password. */
    public static void logIn(Profile profile) {
        Database.open(profile.source()).close();
    }

    /** Connects, also to the primary if the profile names one, and finds the queue. It fails as opening would. */
    public static Found test(Profile profile) {
        try (QueueConnection connection = QueueConnection.open(profile)) {
            connection.primary();
            return new Found(
                    new QueueDescription(connection), connection.database().encryption());
        }
    }

    /** If a lock keeps Weir even from opening the queue, the report names who holds it. */
    public static HealthReport health(Profile profile) {
        return new Doctor(HealthThresholds.USUAL).examine(profile);
    }
}

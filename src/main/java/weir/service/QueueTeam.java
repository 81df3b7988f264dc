package weir.service;

import java.time.Instant;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;
import weir.action.AuditTrail;
import weir.alert.AlertService;
import weir.alert.AlertSettings;
import weir.alert.SharedAlerts;
import weir.alert.TeamRules;
import weir.history.History;
import weir.identity.Identification;
import weir.mapping.QueueConnection;
import weir.model.DatabaseException;
import weir.model.UsageException;
import weir.store.AppFolders;
import weir.team.Team;
import weir.team.TeamQueue;

/** What a front can do with an open queue's team. Outside a team there is little to do. Methods block. */
public final class QueueTeam {
    /** What an import added to the team's store, besides history. */
    public record Imported(int alerts, int actions, boolean rules) {}

    private final AppFolders home;
    private final boolean named;
    private final @Nullable TeamQueue link;

    QueueTeam(AppFolders home, QueueConnection connection, AuditTrail audit, boolean demo) {
        this.home = home;
        named = connection.profile().team() != null;
        link = demo
                ? null
                : Team.open(home, connection.profile().team())
                        .map(team -> new TeamQueue(team, connection, audit))
                        .orElse(null);
    }

    Optional<TeamQueue> link() {
        return Optional.ofNullable(link);
    }

    private TeamQueue required() {
        return link().orElseThrow(TeamService::noTeam);
    }

    /** The queue's own history, which also reads the team's. */
    History historyOf(Identification queue) {
        History own = History.of(home, queue);
        return link == null ? own : own.alsoReading(link.history());
    }

    /** Why a command that reads history gets only this computer's, though there is a team; empty if it gets more. */
    public Optional<String> absence() {
        try {
            return link == null || link.hasQueue() || !named
                    ? Optional.empty()
                    : Optional.of("The team does not record this queue, so only this computer's records are used.");
        } catch (DatabaseException down) {
            return Optional.of("Only this computer's records are used. " + down.getMessage());
        }
    }

    /** Adds this computer's actions to the team's audit. Returns why it could not; they are then sent the next time. */
    public Optional<String> sendActions() {
        try {
            if (link != null) {
                // Only a team that was named for this command is given a table that it does not have.
                if (named && !link.hasTable()) {
                    link.register();
                }
                link.sendActions();
            }
            return Optional.empty();
        } catch (DatabaseException | UsageException failure) {
            return Optional.of(
                    "The team's audit does not have this action yet. The journal does. " + failure.getMessage());
        }
    }

    /** Whether the last exchange with the team's store failed. It does not block. */
    public boolean isBehind() {
        return link != null && !link.problems().isEmpty();
    }

    /** Adds the queue to the team's store if it is new there. */
    public void register() {
        required().register();
    }

    /** The team's side of the alerts, freshly read. With {@code adds}, a queue that the team lacks is added. */
    public SharedAlerts sharedAlerts(AlertService alerts, boolean adds) {
        TeamQueue team = required();
        if (adds && !team.hasQueue()) {
            team.register();
        }
        SharedAlerts shared = alerts.shared().orElseThrow();
        team.readOnce(shared);
        return shared;
    }

    /** Reads the alerts once. Returns why they are only this computer's, though there is a team. */
    public Optional<String> readAlerts(AlertService alerts, Instant now) {
        Optional<String> absence;
        try {
            link().ifPresent(team -> team.readOnce(alerts.shared().orElseThrow()));
            absence = absence();
        } catch (DatabaseException down) {
            absence = Optional.of("These are only the alerts that this computer knows of. " + down.getMessage());
        }
        alerts.read(now);
        return absence;
    }

    Imported importOwn(Identification queue, AlertService alerts, DoubleConsumer progress) {
        TeamQueue team = required();
        team.register();
        try (History own = History.of(home, queue)) {
            own.copyTo(team.history(), progress);
        }
        SharedAlerts shared = alerts.shared().orElseThrow();
        int added = shared.importOwn();
        boolean setsRules = shared.rules() == null && !alerts.settings().rules().equals(AlertSettings.usualRules());
        if (setsRules) {
            shared.publish(TeamRules.of(alerts.settings().rules(), null));
        }
        return new Imported(added, team.sendActions(), setsRules);
    }
}

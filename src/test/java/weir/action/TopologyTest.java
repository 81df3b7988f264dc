package weir.action;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static weir.action.rules.ActionType.RETRY;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.action.rules.ActionTarget;
import weir.db.libpq.Source;
import weir.db.saved.Profile;
import weir.demo.ControlledServer;
import weir.testing.TestDatabase;
import weir.testing.TestServer;

class TopologyTest {
    @TempDir
    Path home;

    @Test
    void aStandbyRefusesBeforehandUnlessItsPrimaryIsNamed() {
        try (ControlledServer server = TestServer.start(Map.of())) {
            TestDatabase database = TestDatabase.on(server.superuser()).withPipeline();
            try (ControlledServer standby = server.startStandby()) {
                Source replica =
                        database.owner().with("port", standby.superuser().port());
                ActionTarget failed = Operator.jobs(database, 4);
                try (Operator weir = new Operator(home, replica)) {
                    assertThat(weir.actions.obstacle().orElseThrow()).contains("is a standby");
                    assertThatThrownBy(() -> weir.act(RETRY, failed)).hasMessageContaining("is a standby");
                }
                Profile both = Profile.of(replica).withSources(replica, database.owner());
                try (Operator weir = new Operator(home, both.withActions(true))) {
                    assertThat(weir.act(RETRY, failed).outcome().changed()).isOne();
                    assertThat(weir.preview(RETRY, failed).skips()).containsOnlyKeys("already queued");
                }
            }
        }
    }
}

package weir.identity;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import weir.identity.VisitTable.Row;

/** The cases that need another machine or pg_upgrade. Server 1 was last seen at second 100. */
class VisitTableTest {
    private static final String TUNNEL = "localhost:15432";
    private static final String NAME = "db.example.com:5432";
    private static final String LOCAL = "local:5432";

    private static ServerVisit visit(
            String address, String systemId, int startedAt, String own, String reset, int version) {
        return new ServerVisit(
                address,
                "app",
                "app",
                systemId,
                "at " + startedAt,
                startedAt,
                startedAt + 100,
                own,
                reset,
                false,
                version,
                16400);
    }

    private static boolean isKnown(ServerVisit now) {
        VisitTable visits = new VisitTable(List.of(
                new Row(1, TUNNEL, visit(TUNNEL, "7", 0, LOCAL, "monday", 15)),
                new Row(1, NAME, visit(NAME, "7", 0, "10.0.0.1:5432", "monday", 15))));
        return !visits.serversReachedBy(now, !now.address().equals(NAME)).isEmpty();
    }

    @Test
    void pgUpgradeAtTheSameAddressIsTheSameServer() {
        assertThat(isKnown(visit(TUNNEL, "8", 200, LOCAL, "tuesday", 16))).isTrue();
        assertThat(isKnown(visit(NAME, "8", 200, "10.0.0.2:5432", "tuesday", 16)))
                .isTrue();
    }

    @Test
    void aTunnelsPortThatLeadsToAnotherClusterIsNot() {
        assertThat(isKnown(visit(TUNNEL, "8", 200, LOCAL, "tuesday", 15))).isFalse();
    }

    @Test
    void aHostNameStaysTheSameServerAcrossAFailover() {
        assertThat(isKnown(visit(NAME, "7", 50, "10.0.0.2:5432", "tuesday", 15)))
                .isTrue();
    }

    @Test
    void aLookAlikeThatWasUpAtTheSameTimeIsNoRestart() {
        assertThat(isKnown(visit(TUNNEL, "7", 200, LOCAL, "tuesday", 15))).isTrue();
        assertThat(isKnown(visit(TUNNEL, "7", 50, LOCAL, "tuesday", 15))).isFalse();
        assertThat(isKnown(visit("localhost:9", "7", 50, LOCAL, "monday", 15))).isFalse();
    }

    @Test
    void aContainerThatRestartsWithAnotherIpAddressIsTheSameServer() {
        assertThat(isKnown(visit(TUNNEL, "7", 200, "172.17.0.3:5432", "monday", 15)))
                .isTrue();
        assertThat(isKnown(visit(TUNNEL, "7", 200, "172.17.0.3:5432", "tuesday", 15)))
                .isFalse();
    }
}

package weir.identity;

import java.util.Locale;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;
import weir.db.libpq.Keyword;
import weir.db.libpq.Source;
import weir.mapping.QueueConnection;
import weir.model.QueueIdentity;

/**
 * A visit to a queue's server, to compare with those in a team's store. Those come from many computers and networks,
 * so an address proves less there than among {@link KnownServers}.
 *
 * @param primary the address of a standby's primary, if its connection names one
 * @param queue its server is this computer's name for it, which means nothing to the team
 */
public record TeamVisit(
        ServerVisit visit, boolean mayBeTunnel, @Nullable String primary, QueueIdentity queue) {
    private static final Pattern ON_THIS_COMPUTER = Pattern.compile("(localhost|127\\.[\\d.]+|\\[::1]|/.*):\\d+");

    /** Asks the server. */
    public static TeamVisit read(QueueConnection connection, String computer) {
        Source source = connection.profile().source();
        Source primary = connection.profile().primaryLogin();
        String address = addressOf(source, computer);
        ServerVisit visit = ServerVisit.read(connection.database(), connection.queue(), address);
        return new TeamVisit(
                visit,
                !address.equals(ServerVisit.addressOf(source))
                        || source.get(Keyword.HOSTADDR).isPresent(),
                primary == null || !visit.standby() ? null : addressOf(primary, computer),
                KnownServers.byAddress(source, connection.queue()));
    }

    private static String addressOf(Source source, String computer) {
        String address = ServerVisit.addressOf(source);
        return ON_THIS_COMPUTER.matcher(address).matches()
                ? address + " on " + computer.toLowerCase(Locale.ROOT)
                : address;
    }

    /** The numbers of the team's servers that this visit proves to be the one that it reached. It only reads. */
    public TreeSet<Long> servers(Handle store) {
        // A name such as "db" leads to unrelated servers in two networks. Only an upgrade changes the identifier.
        VisitTable related = new VisitTable(VisitTable.read(store).rows().stream()
                .filter(row -> visit.mayShareSystemId(row.visit().systemId())
                        || (row.visit().majorVersion() < visit.majorVersion()
                                && row.visit().tableOid() == visit.tableOid()))
                .toList());
        TreeSet<Long> servers = related.serversReachedBy(visit, mayBeTunnel);
        related.latest(earlier -> primary != null
                        && earlier.isAt(primary)
                        && earlier.realDatabase().equals(visit.realDatabase()))
                .ifPresent(row -> servers.add(row.server()));
        return servers;
    }

    /** Stores the visit as one to those servers, which thereby become one. Returns that one's number. */
    public long remember(Handle store, TreeSet<Long> servers) {
        return VisitTable.read(store).remember(store, visit, servers);
    }
}

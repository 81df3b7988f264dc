package weir.db.transport;

import java.io.IOException;
import java.net.Socket;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import jdk.net.ExtendedSocketOptions;
import weir.db.libpq.Keyword;
import weir.db.libpq.Source;
import weir.model.DatabaseException;
import weir.model.DatabaseException.Kind;

/** Connects to a server on this computer through its socket file. */
public final class UnixSocket {
    private UnixSocket() {}

    public static Socket open(Source source) throws IOException {
        SocketChannel channel;
        try {
            channel = SocketChannel.open(UnixDomainSocketAddress.of(source.socketFile()));
        } catch (IOException refused) {
            throw new DatabaseException(
                    Kind.UNREACHABLE,
                    "Cannot connect to the socket " + source.socketFile() + ": " + refused.getMessage()
                            + ". Check the folder and port, and that PostgreSQL is running.");
        }
        String owner = source.get(Keyword.REQUIREPEER).orElse(null);
        if (owner != null && !isRunBy(owner, channel)) {
            channel.close();
            throw new DatabaseException(
                    Kind.TLS,
                    "Weir cannot confirm that \"" + owner + "\" runs the server at " + source.socketFile()
                            + ", which requirepeer asks for.");
        }
        return new StreamSocket(Channels.newInputStream(channel), Channels.newOutputStream(channel));
    }

    private static boolean isRunBy(String user, SocketChannel channel) {
        try {
            return channel.getOption(ExtendedSocketOptions.SO_PEERCRED)
                    .user()
                    .getName()
                    .equals(user);
        } catch (IOException | UnsupportedOperationException unknown) {
            return false;
        }
    }
}

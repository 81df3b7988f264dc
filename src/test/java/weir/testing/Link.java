package weir.testing;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import weir.db.libpq.Source;

/** A loopback relay in front of a real server, which can be slow, go silent or break as a network does. */
public final class Link implements AutoCloseable {
    private record Trap(String text, boolean delivered) {}

    private volatile Source server;
    private final ServerSocket listener;
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private final Set<Socket> deaf = ConcurrentHashMap.newKeySet();
    private final AtomicReference<Trap> trap = new AtomicReference<>();
    private final AtomicInteger roundTrips = new AtomicInteger();
    private volatile boolean answered = true;
    private volatile boolean silent;
    private volatile Duration oneWay = Duration.ZERO;

    public Link(Source server) {
        this.server = server;
        try {
            listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        Thread.startVirtualThread(this::accept);
    }

    /** The same login, through this link. */
    public Source source() {
        return server.with("port", String.valueOf(listener.getLocalPort())).with("sslmode", "disable");
    }

    /** From now on the same port leads to another server, as a tunnel's may. */
    public void leadTo(Source other) {
        server = other;
    }

    public void roundTrip(Duration time) {
        oneWay = time.dividedBy(2);
    }

    /** How often the work waits for the server, if no one else uses the link meanwhile. */
    public int roundTripsOf(Runnable work) {
        int before = roundTrips.get();
        work.run();
        return roundTrips.get() - before;
    }

    /** Swallows all bytes and closes nothing. The connections of the silence stay deaf after {@link #restore}. */
    public void silence() {
        silent = true;
        deaf.addAll(sockets);
    }

    public void restore() {
        silent = false;
    }

    /** Breaks the next connection whose client sends that text, with or without the server getting it. */
    public void cutAt(String text, boolean delivered) {
        trap.set(new Trap(text, delivered));
    }

    /** Breaks every connection now. */
    public void cut() {
        sockets.forEach(this::drop);
    }

    private void accept() {
        while (!listener.isClosed()) {
            try {
                Socket client = listener.accept();
                sockets.add(client);
                if (!silent) {
                    Socket upstream = new Socket(server.host(), Integer.parseInt(server.port()));
                    sockets.add(upstream);
                    Thread.startVirtualThread(() -> relay(client, upstream, true));
                    Thread.startVirtualThread(() -> relay(upstream, client, false));
                }
            } catch (IOException closedOrRefused) {
                cut();
            }
        }
    }

    private void relay(Socket from, Socket to, boolean toServer) {
        byte[] buffer = new byte[1 << 20];
        try {
            to.setTcpNoDelay(true);
            for (int length; (length = from.getInputStream().read(buffer)) > 0; ) {
                roundTrips.addAndGet(toServer && answered ? 1 : 0);
                answered = !toServer;
                Trap set = trap.get();
                boolean sprung = toServer
                        && set != null
                        && new String(buffer, 0, length, StandardCharsets.ISO_8859_1).contains(set.text())
                        && trap.compareAndSet(set, null);
                if (sprung) {
                    drop(from);
                }
                Thread.sleep(oneWay);
                if (!deaf.contains(from) && (!sprung || set.delivered())) {
                    // What came meanwhile has waited too, so a long message takes one trip and not one for each part.
                    if (!sprung && !oneWay.isZero()) {
                        InputStream more = from.getInputStream();
                        length += more.readNBytes(buffer, length, Math.min(more.available(), buffer.length - length));
                    }
                    to.getOutputStream().write(buffer, 0, length);
                }
            }
        } catch (IOException | InterruptedException broken) {
            drop(from);
        } finally {
            if (!deaf.contains(from)) {
                drop(to);
            }
        }
    }

    private void drop(Socket socket) {
        try {
            sockets.remove(socket);
            socket.close();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        cut();
    }
}

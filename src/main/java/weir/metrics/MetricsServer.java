package weir.metrics;

import io.prometheus.metrics.exporter.httpserver.HTTPServer;
import io.prometheus.metrics.model.registry.MultiCollector;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import weir.model.UsageException;

/** Serves {@code /metrics} for all the queues of one recorder. */
public final class MetricsServer implements AutoCloseable {
    private static final Pattern ADDRESS = Pattern.compile("(?:(\\[[\\da-fA-F:.]+]|[\\w.-]*):)?(\\d{1,5})");

    private final Map<String, QueueMetrics> queues = new ConcurrentHashMap<>();
    private final InetSocketAddress address;
    private final HTTPServer server;

    /** @param typed such as "9188", which is on loopback, or "0.0.0.0:9188" */
    public MetricsServer(String typed) {
        address = parse(typed);
        PrometheusRegistry registry = new PrometheusRegistry();
        registry.register((MultiCollector) this::collect);
        try {
            server = HTTPServer.builder()
                    .inetAddress(address.getAddress())
                    .port(address.getPort())
                    .registry(registry)
                    .buildAndStart();
        } catch (IOException refused) {
            throw new UsageException("Cannot serve metrics at " + typed.strip() + ": " + refused.getMessage()
                    + ". Choose a free port, and an address of this computer.");
        }
    }

    static InetSocketAddress parse(String typed) {
        Matcher parts = ADDRESS.matcher(typed.strip());
        if (!parts.matches() || Integer.parseInt(parts.group(2)) > 0xffff) {
            throw new UsageException("\"" + typed + "\" is not an address for metrics. Give PORT or HOST:PORT,"
                    + " such as 9188 or 0.0.0.0:9188.");
        }
        String host = parts.group(1);
        int port = Integer.parseInt(parts.group(2));
        InetSocketAddress address = host == null || host.isEmpty()
                ? new InetSocketAddress(InetAddress.getLoopbackAddress(), port)
                : new InetSocketAddress(host, port);
        if (address.isUnresolved()) {
            throw new UsageException("Cannot serve metrics at " + host + ": there is no such host.");
        }
        return address;
    }

    /** Adds a queue, which shows as down until it gets a snapshot. A name that is taken gets a number. */
    public synchronized QueueMetrics add(String connection) {
        String name = connection;
        for (int number = 2; queues.containsKey(name); number++) {
            name = connection + " (" + number + ")";
        }
        QueueMetrics metrics = new QueueMetrics(name, () -> System.nanoTime() / 1e9);
        queues.put(name, metrics);
        return metrics;
    }

    private MetricSnapshots collect() {
        Scrape scrape = new Scrape();
        queues.values().forEach(queue -> queue.addTo(scrape));
        return scrape.build();
    }

    public String url() {
        String host = address.getAddress().getHostAddress();
        return "http://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + server.getPort() + "/metrics";
    }

    public boolean isOnLoopback() {
        return address.getAddress().isLoopbackAddress();
    }

    @Override
    public void close() {
        server.close();
    }
}

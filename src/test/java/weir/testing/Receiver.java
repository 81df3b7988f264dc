package weir.testing;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A webhook on this machine. It gives the answers that it was told to, and then 200. */
public final class Receiver implements AutoCloseable {
    public static final int SILENCE = 0;
    public static final String SECRET = "T000/s3cret";

    private final List<JsonNode> bodies = new CopyOnWriteArrayList<>();
    private final Queue<Integer> answers = new ConcurrentLinkedQueue<>();
    private final HttpServer server;
    private volatile Duration refusal = Duration.ZERO;
    private long refusedUntil;

    public Receiver() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        server.createContext("/", exchange -> {
            bodies.add(JsonMapper.shared().readTree(exchange.getRequestBody().readAllBytes()));
            int status = Objects.requireNonNullElse(answers.poll(), 200);
            Duration pause = refusal;
            if (!pause.isZero()) {
                refusedUntil = refusedUntil == 0 ? System.nanoTime() + pause.toNanos() : refusedUntil;
                status = System.nanoTime() - refusedUntil < 0 ? 429 : status;
                exchange.getResponseHeaders().add("Retry-After", String.valueOf(pause.toSeconds()));
            }
            if (status != SILENCE) {
                exchange.getResponseHeaders().add("Location", "/elsewhere");
                exchange.sendResponseHeaders(status, -1);
                exchange.close();
            }
        });
        server.start();
    }

    public void answer(Integer... statuses) {
        answers.addAll(List.of(statuses));
    }

    /** Answers 429, with Retry-After, for this long from the next post. */
    public void refuseFor(Duration pause) {
        refusal = pause;
    }

    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/" + SECRET;
    }

    public List<String> texts() {
        return values("/text");
    }

    /** What each body has at that JSON pointer. */
    public List<String> values(String pointer) {
        return bodies.stream().map(body -> body.at(pointer).asString("")).toList();
    }

    public List<JsonNode> bodies() {
        return bodies;
    }

    @Override
    public void close() {
        server.stop(0);
    }
}

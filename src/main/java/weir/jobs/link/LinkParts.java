package weir.jobs.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.model.Format;
import weir.model.Spelling;
import weir.model.UsageException;

/** The NAME=VALUE pairs of a link. Reading takes them out, so that any left over can be refused. */
final class LinkParts {
    private static final String END = "end";

    private final Map<String, List<String>> values = new LinkedHashMap<>();

    static LinkParts parse(String query) {
        LinkParts parts = new LinkParts();
        for (String pair : query.split("&", -1)) {
            String[] halves = pair.split("=", 2);
            try {
                parts.put(halves[0], halves.length == 1 ? "" : URLDecoder.decode(halves[1], UTF_8));
            } catch (IllegalArgumentException badEscape) {
                throw new UsageException("The link is cut short or damaged. Copy all of it.");
            }
        }
        return parts;
    }

    /** Null adds nothing. */
    LinkParts put(String name, @Nullable Object value) {
        if (value != null) {
            values.computeIfAbsent(name, _ -> new ArrayList<>()).add(value.toString());
        }
        return this;
    }

    List<String> takeAll(String name) {
        return Objects.requireNonNullElse(values.remove(name), List.of());
    }

    @Nullable
    String take(String name) {
        List<String> all = takeAll(name);
        if (all.size() > 1) {
            throw new UsageException("The link gives its " + name + " twice.");
        }
        return all.isEmpty() ? null : all.getFirst();
    }

    String require(String name) {
        String value = take(name);
        if (value == null) {
            throw new UsageException("The link names no " + name + ". Copy all of it.");
        }
        return value;
    }

    /** Leaving a part out would show more jobs than the sender saw. */
    void refuseTheRest() {
        if (!values.isEmpty()) {
            String name = Format.printable(values.keySet().iterator().next());
            throw new UsageException("The link has a part that this Weir does not know: "
                    + Spelling.quoted(name.substring(0, Math.min(40, name.length()))) + ".");
        }
    }

    /** The pairs, and a last word by which {@link #endsWell} knows that none was lost. */
    String end() {
        return text() + "&" + END;
    }

    boolean endsWell() {
        return take(END) != null;
    }

    String text() {
        return values.entrySet().stream()
                .flatMap(part -> part.getValue().stream()
                        // Chat programs read * as emphasis.
                        .map(value -> part.getKey() + "="
                                + URLEncoder.encode(value, UTF_8).replace("*", "%2A")))
                .collect(Collectors.joining("&"));
    }
}

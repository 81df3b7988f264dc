package weir.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.samskivert.mustache.Mustache;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.Reader;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Fills one of this package's Mustache templates, with every value escaped. */
final class HtmlTemplate {
    private HtmlTemplate() {}

    static void write(String name, Map<String, @Nullable Object> values, OutputStream out) throws IOException {
        try (Reader template = open(name)) {
            out.write(Mustache.compiler()
                    .emptyStringIsFalse(true)
                    .withLoader(HtmlTemplate::open)
                    .compile(template)
                    .execute(values)
                    .getBytes(UTF_8));
        }
    }

    private static Reader open(String name) {
        return new InputStreamReader(Objects.requireNonNull(HtmlTemplate.class.getResourceAsStream(name), name), UTF_8);
    }
}

package weir.http;

import java.net.URI;
import java.net.URISyntaxException;
import weir.model.UsageException;

/** A URL that is a secret: no message or text form here holds any of it. */
public record Endpoint(URI secretUrl) {
    private static final int MAX_LENGTH = 2048;

    /** If the URL is wrong, {@code what} begins the error: "The webhook", say. */
    public static Endpoint parse(String typed, String what) {
        UsageException malformed = new UsageException(what + " must be a URL that starts with https:// or http://,"
                + " has no spaces, and is at most 2,048 characters long.");
        try {
            URI url = new URI(typed.strip());
            if (url.getRawUserInfo() != null) {
                throw new UsageException(what + " has a user name in it, which Weir does not send.");
            }
            if (typed.length() > MAX_LENGTH
                    || url.getHost() == null
                    || url.getPort() > 0xffff
                    || !String.valueOf(url.getScheme()).matches("(?i)https?")) {
                throw malformed;
            }
            return new Endpoint(url);
        } catch (URISyntaxException quotesTheSecret) {
            throw malformed;
        }
    }

    @Override
    public String toString() {
        return "a secret URL";
    }
}

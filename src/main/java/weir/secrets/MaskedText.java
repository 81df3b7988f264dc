package weir.secrets;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A text whose {@code toString} masks its secrets. {@link #reveal} shows one of them at a time. */
public final class MaskedText {
    /** The text with one secret shown, which lies between those offsets. */
    public record Revealed(String text, int start, int end) {}

    private final String whole;
    private final List<Secrets.Span> secrets;

    public MaskedText(String whole, List<Secrets.Span> secrets) {
        this.whole = whole;
        this.secrets = secrets;
    }

    /** Text that has nothing to hide, or is masked already. */
    public static MaskedText plain(String text) {
        return new MaskedText(text, List.of());
    }

    /** The key of each secret, in order. */
    public List<String> secretNames() {
        return secrets.stream().map(Secrets.Span::name).toList();
    }

    public Revealed reveal(int index) {
        Secrets.Span shown = secrets.get(index);
        int start = Secrets.mask(whole.substring(0, shown.start()), secrets.subList(0, index))
                .length();
        return new Revealed(
                Secrets.mask(
                        whole,
                        secrets.stream().filter(span -> !span.equals(shown)).toList()),
                start,
                start + shown.end() - shown.start());
    }

    @Override
    public String toString() {
        return Secrets.mask(whole, secrets);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof MaskedText text && whole.equals(text.whole) && secrets.equals(text.secrets);
    }

    @Override
    public int hashCode() {
        return whole.hashCode();
    }
}

package weir.ui.kit;

import javafx.event.Event;
import javafx.event.EventType;

/** A {@code weir:} link was pasted. It bubbles up to the window, since the link may be for another queue. */
public final class LinkEvent extends Event {
    public static final EventType<LinkEvent> PASTED = new EventType<>(Event.ANY, "WEIR_LINK_PASTED");

    private static final long serialVersionUID = 1L;

    private final String text;

    public LinkEvent(String text) {
        super(PASTED);
        this.text = text;
    }

    public String text() {
        return text;
    }
}

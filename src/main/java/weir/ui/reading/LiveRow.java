package weir.ui.reading;

import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;

/** A table's row. A refresh changes what it holds and leaves the table's list alone, so nothing moves. */
public final class LiveRow<T> {
    private final ObjectProperty<T> value;
    private final BooleanProperty departed = new SimpleBooleanProperty();

    public LiveRow(T first) {
        value = new SimpleObjectProperty<>(first);
    }

    public T get() {
        return value.get();
    }

    public ObjectProperty<T> value() {
        return value;
    }

    /** It no longer belongs in the list, and stays, dimmed, until the list is read anew. */
    public BooleanProperty departed() {
        return departed;
    }
}

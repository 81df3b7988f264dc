package weir.ui.reading;

import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;

/**
 * A table row whose value can be replaced. A refresh sets the value and leaves the table's items alone, so nothing
 * moves.
 */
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

    /** True once the row no longer belongs in the list. It stays, dimmed, until the list is reloaded. */
    public BooleanProperty departed() {
        return departed;
    }
}

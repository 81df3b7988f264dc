package weir.ui.reading;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import javafx.scene.control.TextField;
import weir.jobs.search.KnownNames;
import weir.model.Dimension;
import weir.model.Field;
import weir.model.Place;
import weir.model.Reading;
import weir.ui.kit.QueueContext;
import weir.ui.kit.SuggestionPopup;

/** Offers stored names under a field as someone types. They are read when the field is entered, not at each key. */
final class Suggestions {
    private final QueueContext context;
    private final Field column;
    private final ReadTask reading;
    private final SuggestionPopup popup;
    /** ControlsFX asks for suggestions on a thread of its own. */
    private volatile KnownNames known = new KnownNames(List.of());

    private volatile String applied = "";

    /** @param picked runs once a suggestion is in the field */
    Suggestions(QueueContext context, Field column, TextField field, Runnable picked) {
        this.context = context;
        this.column = column;

        reading = new ReadTask(context);
        popup = new SuggestionPopup(field, this::offer);
        popup.setOnAutoCompleted(_ -> picked.run());
        field.focusedProperty().subscribe((_, focused) -> {
            if (focused && reading.isDue()) {
                read();
            }
        });
    }

    /** The text that stands for the filter in force needs no suggestion. */
    void setApplied(String text) {
        applied = text;
        popup.dispose();
    }

    private List<String> offer(String typed) {
        return typed.isBlank() || typed.equals(applied) ? List.of() : known.holding(typed);
    }

    private void read() {
        List<String> names = atWork();
        reading.start(
                run -> {
                    names.addAll(context.service().knownNames(column, run));
                    return new KnownNames(names);
                },
                read -> {
                    known = read;
                    popup.refresh();
                },
                // Typing works without suggestions, and the list reports a database that does not answer.
                _ -> {});
    }

    /** The names of the jobs that the monitor follows, wherever in the table they lie. */
    private List<String> atWork() {
        Reading latest = context.snapshot().getValue().reading();
        return new ArrayList<>(Arrays.stream(Dimension.values())
                .filter(dimension -> latest != null && dimension.field() == column)
                .flatMap(dimension -> Objects.requireNonNull(latest).breakdown().by(dimension).stream())
                .map(Place::name)
                .filter(Objects::nonNull)
                .toList());
    }
}

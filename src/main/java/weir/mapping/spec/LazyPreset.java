package weir.mapping.spec;

import java.util.function.Supplier;

/** A preset and the name of its table. It is parsed only if the database has such a table. */
public record LazyPreset(String table, Supplier<Mapping> mapping) {
    public static LazyPreset of(Mapping mapping) {
        return new LazyPreset(mapping.jobs().table(), () -> mapping);
    }
}

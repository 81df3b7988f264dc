package weir.mapping.spec;

import java.util.function.Supplier;

/** A mapping that is worth reading only if the database has a table of that name. */
public record LazyPreset(String table, Supplier<Mapping> mapping) {
    public static LazyPreset of(Mapping mapping) {
        return new LazyPreset(mapping.jobs().table(), () -> mapping);
    }
}

package weir.mapping;

import java.util.function.Supplier;

/** A mapping that is worth reading only if the database has a table of that name. */
record Lead(String table, Supplier<Mapping> mapping) {
    static Lead of(Mapping mapping) {
        return new Lead(mapping.jobs().table(), () -> mapping);
    }
}

package weir.connect;

import org.jspecify.annotations.Nullable;

/**
 * A connection as the user thinks of it: which queue, and what may be done to it.
 *
 * @param primary where actions go when {@code source} is a standby
 * @param table chooses among several queues, as {@code NAME} or {@code SCHEMA.NAME}
 * @param mapping a preset's name or a mapping file's path
 * @param actions whether someone has enabled actions; without that the connection is read-only
 * @param production whether every action asks for its count to be typed
 */
public record Profile(
        String name,
        Source source,
        @Nullable Source primary,
        @Nullable String table,
        @Nullable String mapping,
        boolean actions,
        boolean production) {

    /** A read-only connection that finds its queue by itself. */
    public static Profile of(Source source) {
        return new Profile(source.database(), source, null, null, null, false, false);
    }

    public Profile named(String newName) {
        return new Profile(newName, source, primary, table, mapping, actions, production);
    }

    public Profile withSources(Source newSource, @Nullable Source newPrimary) {
        return new Profile(name, newSource, newPrimary, table, mapping, actions, production);
    }

    public Profile withQueue(@Nullable String newTable, @Nullable String newMapping) {
        return new Profile(name, source, primary, newTable, newMapping, actions, production);
    }

    public Profile withActions(boolean enabled) {
        return new Profile(name, source, primary, table, mapping, enabled, production);
    }

    public Profile withProduction(boolean isProduction) {
        return new Profile(name, source, primary, table, mapping, actions, isProduction);
    }
}

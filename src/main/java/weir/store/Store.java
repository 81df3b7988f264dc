package weir.store;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Where one queue's records are kept: a SQLite file, or that queue's rows in a team's PostgreSQL. Each call is a
 * transaction. It blocks, and throws {@link weir.model.DatabaseException} if the store cannot be used.
 */
public interface Store extends AutoCloseable {
    <T extends @Nullable Object> T read(Function<Tables, T> work);

    <T extends @Nullable Object> T write(Function<Tables, T> work);

    @Override
    default void close() {}

    static Store of(SqliteFile file) {
        return new Store() {
            @Override
            public <T extends @Nullable Object> T read(Function<Tables, T> work) {
                return file.read(handle -> work.apply(new Tables(handle, null)));
            }

            @Override
            public <T extends @Nullable Object> T write(Function<Tables, T> work) {
                return file.write(handle -> work.apply(new Tables(handle, null)));
            }

            @Override
            public void close() {
                file.close();
            }
        };
    }
}

package weir.db;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import weir.sql.NamedParameters;
import weir.sql.Sql;

/**
 * Statements that {@link Transaction#run} sends together, in one round trip. The driver reads no answer until it has
 * sent them all, so one with large parameters must come before any with a large result.
 */
public final class Batch {
    private static final String CLOCK = "SELECT date_part('epoch', clock_timestamp()) * 1000";

    /** Reads the row that a result is at. */
    public interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    /** A query's answer, which is empty until the batch has run. */
    public static final class Result<T> {
        private final RowReader<T> reader;
        private final List<T> rows = new ArrayList<>();
        private double millis;

        private Result(RowReader<T> reader) {
            this.reader = reader;
        }

        public List<T> rows() {
            return rows;
        }

        /** The database time that it took. */
        public double millis() {
            return millis;
        }

        private void readAll(ResultSet answer) throws SQLException {
            rows.clear();
            while (answer.next()) {
                rows.add(reader.read(answer));
            }
        }
    }

    private final List<String> statements = new ArrayList<>(List.of(CLOCK));
    private final List<Object> values = new ArrayList<>();
    private final List<Result<?>> results = new ArrayList<>();

    private final UnaryOperator<String> rewrite;

    public Batch() {
        this(UnaryOperator.identity());
    }

    /** One that passes the text of each query through a function. */
    public Batch(UnaryOperator<String> rewrite) {
        this.rewrite = rewrite;
    }

    /** Statements that return no rows, such as SET LOCAL. */
    public Batch command(String sql) {
        statements.add(sql);
        return this;
    }

    Batch startingWith(String command) {
        statements.addFirst(command);
        return this;
    }

    public <T> Result<T> query(Sql sql, RowReader<T> reader) {
        return union(List.of(sql), reader);
    }

    /** One query for the rows of all those. With none, nothing is sent. */
    public <T> Result<T> union(List<Sql> parts, RowReader<T> reader) {
        Result<T> result = new Result<>(reader);
        if (!parts.isEmpty()) {
            statements.add(parts.stream()
                    .map(part -> rewrite.apply(NamedParameters.positional(part, values)))
                    .collect(Collectors.joining(" UNION ALL ")));
            statements.add(CLOCK);
            results.add(result);
        }
        return result;
    }

    /** Runs the batch between those commands, and returns its database time in milliseconds. */
    double execute(Connection connection, String prefix, String suffix) throws SQLException {
        try (PreparedStatement statement =
                connection.prepareStatement(prefix + String.join("; ", statements) + suffix)) {
            for (int i = 0; i < values.size(); i++) {
                statement.setObject(i + 1, values.get(i));
            }
            double began = clock(rowsFrom(statement, statement.execute()));
            double last = began;
            for (Result<?> result : results) {
                result.readAll(rowsFrom(statement, statement.getMoreResults()));
                double now = clock(rowsFrom(statement, statement.getMoreResults()));
                result.millis = now - last;
                last = now;
            }
            return last - began;
        }
    }

    /** Passes over the answers to commands. */
    static ResultSet rowsFrom(PreparedStatement statement, boolean atRows) throws SQLException {
        while (!atRows) {
            atRows = statement.getMoreResults();
        }
        return statement.getResultSet();
    }

    static double clock(ResultSet answer) throws SQLException {
        answer.next();
        return answer.getDouble(1);
    }

    /** Whether it has no query to send. */
    public boolean isEmpty() {
        return results.isEmpty();
    }
}

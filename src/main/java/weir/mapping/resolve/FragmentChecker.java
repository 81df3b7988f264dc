package weir.mapping.resolve;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jdbi.v3.core.JdbiException;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;
import weir.db.Batch;
import weir.db.Transaction;
import weir.db.catalog.Relation;
import weir.mapping.spec.SqlFragment;
import weir.model.Spelling;
import weir.model.UsageException;
import weir.secrets.Secrets;
import weir.sql.Sql;

/** Tries a mapping's SQL on the database before any of it is trusted, and says where a mistake is. */
public final class FragmentChecker {
    private static final Sql VOLATILE = Sql.load(FragmentChecker.class, "volatile");

    /** A fault in the mapping itself. It is reported even if the table is optional. */
    public static final class Mistake extends UsageException {
        private static final long serialVersionUID = 1L;

        public Mistake(String place, String fault) {
            super("The mapping has a mistake at \"" + place + "\": " + fault);
        }
    }

    private final Transaction transaction;
    private final String alias;
    private final Map<String, String> placeholders;
    private final Map<String, String> answers = new HashMap<>();
    private @Nullable Set<String> volatiles;
    private String otherTable = "";

    public FragmentChecker(Transaction transaction, Relation table, String alias) {
        this.transaction = transaction;
        this.alias = alias;
        this.placeholders = Map.of(
                "schema", Sql.identifier(table.schema()), "schema_name", Sql.literal(Sql.identifier(table.schema())));
    }

    /**
     * The fragment's SQL. A read-only transaction stops writes to tables, but not functions that change a setting, end
     * a session or reach another server. All of those are declared volatile, so none that is may be called.
     */
    String admit(String place, SqlFragment fragment, Relation table) {
        return admit(place, fragment, table, placeholders);
    }

    public String admit(String place, SqlFragment fragment, Relation table, Map<String, String> meanings) {
        for (String column : fragment.columns(alias)) {
            if (!table.columnNames().contains(column)) {
                throw new Mistake(place, noColumn(table, column));
            }
        }
        for (String name : fragment.calls(alias)) {
            if (volatiles == null) {
                volatiles = transaction.query(VOLATILE).mapTo(String.class).set();
            }
            if (volatiles.contains(name)) {
                throw new Mistake(
                        place,
                        name + "() is a volatile function, which may change things. SQL that reads a queue"
                                + " may call only stable and immutable ones.");
            }
        }
        try {
            return fragment.sql(meanings);
        } catch (UsageException unknown) {
            throw new Mistake(place, String.valueOf(unknown.getMessage()));
        }
    }

    /**
     * Asks in one round trip what checking those conditions will need. If one has a mistake, its own check reports it.
     */
    public void readAhead(List<SqlFragment> conditions, Map<String, String> meanings, RowSource rows) {
        if (conditions.isEmpty()) {
            return;
        }
        Batch batch = new Batch();
        List<String> names = batch.query(VOLATILE, row -> row.getString(1)).rows();
        Map<String, List<String>> types = new HashMap<>();
        try {
            conditions.forEach(condition -> types.computeIfAbsent(
                    typeQuery("(" + condition.sql(meanings) + ")", rows),
                    sql -> batch.query(Sql.of(sql), row -> row.getString(1)).rows()));
        } catch (UsageException unknownPlaceholder) {
            return;
        }
        if (transaction.tryRun(batch)) {
            volatiles = Set.copyOf(names);
            types.forEach((sql, type) -> answers.put(sql, type.getFirst()));
        }
    }

    /** Lets the SQL that it checks name the columns of another table, given with its alias. */
    void alsoRead(String table) {
        otherTable = ", " + table;
    }

    /** The placeholders that any SQL of a mapping may use. */
    public Map<String, String> placeholders() {
        return placeholders;
    }

    public static Relation.Column column(String place, Relation table, String name) {
        return table.column(name).orElseThrow(() -> new Mistake(place, noColumn(table, name)));
    }

    private static String noColumn(Relation table, String name) {
        return "the table " + table.fullName() + " has no column \"" + name + "\"."
                + Spelling.suggest(name, table.columnNames()) + " It has: " + String.join(", ", table.columnNames())
                + ".";
    }

    /** The type of an expression, found without reading a row. */
    String typeOf(String place, String sql, RowSource rows) {
        return ask(place, typeQuery(sql, rows));
    }

    private String typeQuery(String sql, RowSource rows) {
        String noRow =
                "SELECT " + sql + " FROM " + rows.from(alias) + otherTable + " WHERE " + sql + " IS NULL LIMIT 0";
        return "SELECT pg_typeof((" + noRow + "))::text";
    }

    /** A value as PostgreSQL prints it, once it has been read as that type. */
    String printed(String place, String value, String type) {
        return ask(place, "SELECT CAST(" + Sql.literal(value) + " AS " + type + ")::text");
    }

    private String ask(String place, String sql) {
        return answers.computeIfAbsent(
                sql,
                _ -> tried(
                        place, () -> transaction.query(sql).mapTo(String.class).one()));
    }

    public String condition(String place, String sql, RowSource rows) {
        String type = typeOf(place, "(" + sql + ")", rows);
        if (!type.equals("boolean")) {
            throw new Mistake(place, "the SQL must be true or false, but is " + type + ".");
        }
        return "(" + sql + ")";
    }

    /** Turns the server's complaint about the SQL into a mistake. Any other failure is the connection's or the role's. */
    public static <T> T tried(String place, Supplier<T> statement) {
        try {
            return statement.get();
        } catch (JdbiException failure) {
            ServerErrorMessage error =
                    failure.getCause() instanceof PSQLException refusal ? refusal.getServerErrorMessage() : null;
            if (error != null && String.valueOf(error.getSQLState()).matches("(?!42501)(42|22|0A|25006|3F).*")) {
                throw new Mistake(
                        place,
                        "PostgreSQL says: " + Secrets.known().mask(String.valueOf(error.getMessage())) + "."
                                + (error.getHint() == null ? "" : " " + error.getHint()));
            }
            throw failure;
        }
    }
}

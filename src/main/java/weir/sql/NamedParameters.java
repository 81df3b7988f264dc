package weir.sql;

import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.statement.ParsedSql;
import org.jdbi.v3.core.statement.SqlParser;
import org.jdbi.v3.core.statement.StatementContext;
import org.jdbi.v3.core.statement.TemplateEngine;

/**
 * Finds each {@code :name} in a statement, reading quotes as PostgreSQL does. Jdbi's own parser takes a backslash in a
 * quoted name for an escape, and loading it is a tenth of a short command's time.
 */
public final class NamedParameters implements SqlParser {
    private static final Pattern TOKEN = Pattern.compile("'[^']*+'|\"[^\"]*+\"|::|:([a-zA-Z]\\w*+)");

    private NamedParameters() {}

    /** A Jdbi that binds by name, and leaves the rest of a statement as {@link Sql} made it. */
    public static Jdbi over(DataSource connections) {
        return Jdbi.create(connections).setSqlParser(new NamedParameters()).setTemplateEngine(TemplateEngine.NOP);
    }

    @Override
    public ParsedSql parse(String sql, StatementContext context) {
        ParsedSql.Builder parsed = ParsedSql.builder();
        int copied = 0;
        for (Matcher token = TOKEN.matcher(sql); token.find(); ) {
            if (token.group(1) != null) {
                parsed.append(sql.substring(copied, token.start())).appendNamedParameter(token.group(1));
                copied = token.end();
            }
        }
        return parsed.append(sql.substring(copied)).build();
    }

    @Override
    public String nameParameter(String name, StatementContext context) {
        return ":" + name;
    }

    /** The statement with a question mark for each parameter, whose value is added to the list. */
    public static String positional(Sql sql, List<Object> values) {
        return TOKEN.matcher(sql.text()).replaceAll(token -> {
            if (token.group(1) == null) {
                return "$0";
            }
            values.add(Objects.requireNonNull(sql.values().get(token.group(1)), token.group()));
            return "?";
        });
    }
}

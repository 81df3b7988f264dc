package weir.health;

import java.util.List;
import org.jdbi.v3.core.mapper.reflect.ConstructorMapper;
import org.jdbi.v3.core.statement.Query;

/** Reads rows into records whose components are named as the columns are. */
final class RecordMapper {
    private RecordMapper() {}

    static <T> List<T> of(Query query, Class<T> type) {
        return query.map(ConstructorMapper.of(type)).list();
    }
}

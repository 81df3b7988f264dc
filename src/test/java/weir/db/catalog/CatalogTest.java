package weir.db.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.Handle;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import weir.db.Database;
import weir.testing.TestDatabase;

class CatalogTest {
    private final TestDatabase server = TestDatabase.empty().execute("""
            CREATE DOMAIN colour AS text CHECK (VALUE IN ('red', 'green'));
            CREATE TABLE jobs (id int PRIMARY KEY, state varchar(9) DEFAULT 'new' CHECK (state IN ('new', 'old')),
                               tint colour, twice int GENERATED ALWAYS AS (id * 2) STORED);
            COMMENT ON COLUMN jobs.tint IS 'Its colour';
            CREATE INDEX waiting ON jobs (id DESC, lower(tint), state varchar_pattern_ops) WHERE state = 'new';
            CREATE UNIQUE INDEX broken ON jobs (tint) WHERE state = 'old';
            UPDATE pg_index SET indisvalid = false WHERE indexrelid = 'broken'::regclass""");
    private final Database database = Database.open(server.owner());

    @AfterEach
    void drop() {
        database.close();
        server.close();
    }

    private Relation jobs() {
        return database.read(transaction -> Catalog.lookUp(transaction, "jobs")).getFirst();
    }

    @Test
    void listsMoreTablesThanOneReadTakesWhileOneIsLocked() {
        server.execute(
                "DO $$ BEGIN FOR n IN 1..600 LOOP EXECUTE format('CREATE TABLE empty_%s ()', n); END LOOP; END $$");
        long oid = jobs().oid();
        try (Handle migration = server.open()) {
            migration.begin().execute("LOCK jobs");
            assertThat(Catalog.allTables(database)).hasSize(601).containsKey(oid);
            Map<Long, List<Index>> invalid =
                    database.read(transaction -> Catalog.invalidIndexes(transaction, List.of(oid)));
            assertThat(invalid.get(oid)).extracting(Index::fullName).containsExactly("public.broken");
            migration.rollback();
        }
    }

    @Test
    void describesColumnsInFull() {
        Relation jobs = jobs();
        List<Relation.Column> columns = database.read(transaction -> Catalog.columns(transaction, jobs));
        assertThat(columns.get(1).allowedValues()).containsExactly("new", "old");
        assertThat(columns.get(1).defaultValue()).hasValue("new");
        assertThat(columns.get(2).allowedValues()).containsExactly("red", "green");
        assertThat(columns.get(2).comment()).isEqualTo("Its colour");
        assertThat(columns.get(3).generated()).isTrue();
        assertThat(columns.get(3).defaultSql()).isEmpty();
    }

    @Test
    void describesIndexes() {
        Relation jobs = jobs();
        List<Index> valid = database.read(transaction -> Catalog.btrees(transaction, jobs));
        assertThat(valid).extracting(Index::name).containsExactly("jobs_pkey", "waiting");
        Index waiting = valid.getLast();
        assertThat(waiting.columns()).containsExactly("id", "", "state");
        assertThat(waiting.plainColumns()).containsExactly("id", "", "");
        assertThat(waiting.keys().getFirst().descending()).isTrue();
        assertThat(waiting.valuesOf("state")).containsExactly("new");

        // Writes still have to satisfy an invalid index that is ready.
        List<Index> unique = database.read(transaction -> transaction.run(batch -> Catalog.uniqueIndexes(batch, jobs)));
        assertThat(unique).extracting(Index::name).containsExactly("broken", "jobs_pkey");
        assertThat(unique.getFirst().conflict().covers()).contains("'old'");
    }
}

package weir.action;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import weir.action.rules.ActionTarget;
import weir.db.libpq.Source;
import weir.testing.TestDatabase;

/** The pipeline's tables, and a Weir whose role may update them. */
public abstract class PipelineFixture {
    @TempDir
    public Path home;

    public TestDatabase database;
    public Source role;
    public Operator weir;

    @BeforeEach
    void connect() {
        database = TestDatabase.empty().withPipeline();
        role = database.role(Operator.UPDATES);
        weir = new Operator(home, role);
    }

    @AfterEach
    void disconnect() {
        weir.close();
        database.close();
    }

    public ActionTarget jobs(int... numbers) {
        return Operator.jobs(database, numbers);
    }

    ActionTarget pages(Integer... numbers) {
        return Operator.pagesOfFirst(database, numbers);
    }

    public String state(int job) {
        return Operator.state(database, job);
    }

    String pageStates() {
        return Operator.pageStates(database);
    }

    public String contents() {
        return Operator.contents(database);
    }

    static String job(int number) {
        return "md5('job" + number + "')::uuid";
    }
}

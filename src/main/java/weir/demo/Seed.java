package weir.demo;

import java.io.IOException;
import java.io.StringReader;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.csv.CSVFormat;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.postgresql.PGConnection;
import weir.connect.DatabaseException;
import weir.connect.DatabaseException.Kind;
import weir.connect.Sql;

/** Creates the pipeline's tables in an empty database and fills them with a {@link Past}. */
final class Seed {
    private final String csv;
    private final Pace pace;

    /** Needs no database, so that it can be made while the server starts. */
    Seed(Pace pace) {
        this.pace = pace;
        StringBuilder rows = new StringBuilder();
        List<Past.Job> jobs = Past.play(pace);
        try {
            for (Past.Job job : jobs) {
                Upload upload = job.upload();
                CSVFormat.POSTGRESQL_TEXT.printRecord(
                        rows,
                        upload.job(),
                        upload.document(),
                        upload.tenant(),
                        upload.fileName(),
                        upload.objectKey(),
                        upload.pages(),
                        job.enqueued(),
                        job.state(),
                        job.attempt(),
                        job.started(),
                        job.finished(),
                        job.worker(),
                        job.pagesDone(),
                        job.error());
            }
        } catch (IOException impossible) {
            throw new IllegalStateException(impossible);
        }
        csv = rows.toString();
    }

    /** Returns the {@link System#nanoTime} at which the past ends. */
    long plant(Jdbi jdbi) {
        return jdbi.withHandle(handle -> {
            handle.execute(Ledger.sql("tables"));
            copyIn(handle);
            // Their search indexes take about as long as all the rest.
            CompletableFuture<Void> documents = CompletableFuture.runAsync(
                    () -> jdbi.useHandle(beside -> beside.execute(Ledger.sql("seed-documents"))));
            handle.execute(Ledger.sql("seed-pages"));
            long opening = System.nanoTime();
            handle.execute(Sql.load(Seed.class, "seed-jobs")
                    .with("lease", String.valueOf(Pace.seconds(pace.lease())))
                    .with("dispatch", String.valueOf(Service.DISPATCH_MILLIS / 1000.0))
                    .text());
            documents.join();
            handle.execute(Ledger.sql("seed-end"));
            return opening;
        });
    }

    private void copyIn(Handle handle) {
        try {
            handle.getConnection()
                    .unwrap(PGConnection.class)
                    .getCopyAPI()
                    .copyIn("COPY past FROM STDIN", new StringReader(csv));
        } catch (SQLException | IOException failure) {
            throw new DatabaseException(Kind.OTHER, "The demo's data did not load: " + failure.getMessage(), failure);
        }
    }
}

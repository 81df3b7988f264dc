package weir.demo;

import java.io.IOException;
import java.io.StringReader;
import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVFormat;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.postgresql.PGConnection;
import weir.model.DatabaseException;
import weir.model.DatabaseException.Kind;
import weir.sql.Sql;

/** Creates the pipeline's tables in an empty database and fills them with a {@link SimulatedPast}. */
final class DemoSeeder {
    /** Needs no database, so that it can be made while the server starts. */
    private final String csv =
            SimulatedPast.play().stream().map(DemoSeeder::row).collect(Collectors.joining("\n"));

    private static String row(SimulatedPast.Job job) {
        Upload upload = job.upload();
        return CSVFormat.POSTGRESQL_TEXT.format(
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
                job.error(),
                upload.channel().queue,
                upload.kind(),
                upload.urgency());
    }

    /** Returns the {@link System#nanoTime} at which the past ends. */
    long seed(Jdbi jdbi) {
        return jdbi.withHandle(handle -> {
            handle.execute(ServiceStatements.sql("tables"));
            copyIn(handle);
            // The documents' search indexes take about as long as all the rest, so they are built in parallel.
            CompletableFuture<Void> documents = CompletableFuture.runAsync(
                    () -> jdbi.useHandle(second -> second.execute(ServiceStatements.sql("seed-documents"))));
            handle.execute(ServiceStatements.sql("seed-pages"));
            long opening = System.nanoTime();
            handle.execute(Sql.load(DemoSeeder.class, "seed-jobs")
                    .with("lease", String.valueOf(WorkerSettings.seconds(WorkerSettings.DEMO.lease())))
                    .with("dispatch", String.valueOf(SimulatedService.DISPATCH_MILLIS / 1000.0))
                    .text());
            documents.join();
            handle.execute(ServiceStatements.sql("seed-end"));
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

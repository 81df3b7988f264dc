package weir.jobs.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import org.apache.commons.csv.CSVFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.jobs.JobFilter;
import weir.jobs.list.JobReader;
import weir.mapping.QueueConnection;
import weir.model.UsageException;
import weir.scan.Onlooker;
import weir.scan.Progress;
import weir.testing.TestDatabase;

class JobExportTest {
    @Test
    void formulasBecomeText() {
        assertThat(Csv.cell("=1+1")).isEqualTo("'=1+1");
        assertThat(Csv.cell("  @SUM(A1)")).isEqualTo("'  @SUM(A1)");
        assertThat(Csv.cell("a;=1+1")).isEqualTo("a;'=1+1");
        assertThat(Csv.cell("invoice-1.pdf")).isEqualTo("invoice-1.pdf");
    }

    @Test
    void aFileIsWholeOrUntouched(@TempDir Path folder) throws IOException {
        try (TestDatabase database = TestDatabase.empty().withPipeline().execute("""
                        UPDATE documents SET filename = '=HYPERLINK("x", "ü")' || chr(10) || '.pdf' WHERE id = md5('doc4')::uuid""");
                QueueConnection connection = database.attachAsReader()) {
            JobExport export = new JobExport(connection.queue());
            Path file = folder.resolve("jobs.csv");
            assertThat(export.write(
                            file,
                            batch -> new JobReader(connection).walk(JobFilter.ALL, Progress.NONE, batch),
                            _ -> {}))
                    .isEqualTo(6);
            String written = Files.readString(file);
            assertThat(CSVFormat.RFC4180
                            .builder()
                            .setHeader()
                            .get()
                            .parse(new StringReader(written))
                            .getRecords())
                    .extracting(row -> row.get("file_name"))
                    .hasSize(6)
                    .startsWith("'=HYPERLINK(\"x\", \"ü\")\n.pdf");

            Onlooker cancelled = new Onlooker();
            cancelled.cancelled = true;
            assertThatThrownBy(() -> export.write(
                            file, batch -> new JobReader(connection).walk(JobFilter.ALL, cancelled, batch), _ -> {}))
                    .isInstanceOf(CancellationException.class);
            assertThat(file).hasContent(written);
            assertThat(folder.toFile().list()).containsExactly("jobs.csv");
            assertThatThrownBy(() -> export.write(folder.resolve("no/jobs.csv"), _ -> {}, _ -> {}))
                    .isInstanceOf(UsageException.class);
        }
    }
}

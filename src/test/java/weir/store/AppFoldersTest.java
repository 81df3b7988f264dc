package weir.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class AppFoldersTest {
    private static final Path LOCAL = Path.of("local");

    private static AppFolders at(String folder) {
        return AppFolders.in(Path.of(folder)).offShare(() -> LOCAL);
    }

    @Test
    void onlySqliteFilesAndLogsLeaveAWindowsShare() {
        String share = "\\\\files\\ann\\Weir";
        AppFolders home = at(share);

        assertThat(home.data())
                .hasParentRaw(LOCAL)
                .isNotEqualTo(at("\\\\files\\bob\\Weir").data());
        assertThat(home.journalIndex()).hasParentRaw(home.data());
        assertThat(home.settings()).isEqualTo(Path.of(share));
        assertThat(home.journal()).isEqualTo(Path.of(share, "journal"));
        assertThat(at("weir").journalIndex()).isEqualTo(Path.of("weir", "journal", "index.db"));
    }
}

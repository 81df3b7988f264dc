package weir.ui;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.db.libpq.Keyword;
import weir.db.saved.PasswordSource;
import weir.db.saved.Profile;
import weir.model.DatabaseException;
import weir.service.OpenRequest;
import weir.store.AppFolders;
import weir.testing.MemoryKeychain;
import weir.testing.TestDatabase;
import weir.testing.TestWindow;

class EarlySessionTest {
    @TempDir
    Path home;

    @AutoClose
    final TestDatabase database = TestDatabase.empty().withParseJobs(10, 5, TestDatabase.Index.COMPOSITE);

    private final Profile profile = Profile.of(database.reader());
    private final MemoryKeychain keychain = new MemoryKeychain();
    private final List<String> warnings = new ArrayList<>();

    @Test
    void onlyTheFirstToAskForThatConnectionGetsIt() {
        EarlySession begun = begin(profile);

        assertThat(begun.claim(new OpenRequest.Connection(profile.named("Other"))::equals, warnings::add))
                .isEmpty();
        try (Session session = begun.claim(new OpenRequest.Connection(profile)::equals, warnings::add)
                .orElseThrow()) {
            assertThat(begun.claim(new OpenRequest.Connection(profile)::equals, warnings::add))
                    .isEmpty();
            begun.abandon();
            assertThat(session.service().jobs().now()).isNotNull();
        }
    }

    @Test
    void aSessionThatNobodyClaimedIsClosed() {
        EarlySession begun = begin(profile);
        TestWindow.patiently().until(() -> connections() > 0);

        begun.abandon();

        await().until(() -> connections() == 0);
    }

    @Test
    void aRefusalAndAKeychainsWarningReachTheWindow() {
        keychain.vanish();
        Profile wrong = profile.withSecret(Keyword.PASSWORD, "wrong").withPasswordFrom(PasswordSource.KEYCHAIN);
        EarlySession begun = begin(wrong);

        assertThatThrownBy(() -> begun.claim(new OpenRequest.Connection(wrong)::equals, warnings::add))
                .isInstanceOf(DatabaseException.class)
                .hasMessageContaining("refused the password");
        assertThat(warnings).singleElement().asString().contains("no keychain");
    }

    private EarlySession begin(Profile wanted) {
        return new EarlySession(AppFolders.in(home), new OpenRequest.Connection(wanted), keychain, Runnable::run);
    }

    private long connections() {
        return database.count("SELECT count(*) FROM pg_stat_activity WHERE usename = '"
                + profile.source().user() + "'");
    }
}

package weir.ui.welcome;

import weir.db.saved.SavedConnections;
import weir.db.saved.SavedPasswords;
import weir.service.TeamService;
import weir.ui.kit.Background;
import weir.ui.kit.Notices;

/** What the parts of the welcome screen share. */
public record WelcomeContext(
        SavedConnections saved,
        TeamService teams,
        SavedPasswords passwords,
        Background background,
        Notices notices,
        WelcomeCommands window) {}

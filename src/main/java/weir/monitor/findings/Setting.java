package weir.monitor.findings;

import java.time.Duration;
import java.util.Collection;
import org.jspecify.annotations.Nullable;
import weir.secrets.Secrets;

/**
 * What the rules need to know that no reading tells.
 *
 * @param target the wait that counts as late; zero for none
 * @param scope the named queue that is watched; null for all
 * @param knownOthers the state values that the mapping itself counts as "other"
 */
public record Setting(Duration target, @Nullable String scope, Collection<String> knownOthers, Secrets secrets) {}

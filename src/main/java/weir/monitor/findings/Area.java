package weir.monitor.findings;

import java.util.Collection;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import weir.model.Breakdown.Cell;
import weir.model.Dimension;

/** The places of some claims, which may be thousands, taken together. */
final class Area {
    private final Map<Dimension, Set<String>> names = new EnumMap<>(Dimension.class);
    private boolean whole;

    Area(Collection<Claim> claims) {
        for (Claim claim : claims) {
            Dimension.Value id = claim.site().id();
            if (id == null) {
                whole = true;
            } else {
                names.computeIfAbsent(id.dimension(), _ -> new HashSet<>()).add(id.name());
            }
        }
    }

    boolean isEmpty() {
        return !whole && names.isEmpty();
    }

    /** Whether it has that very place, or all. */
    boolean has(Site site) {
        Dimension.Value id = site.id();
        return whole
                || (id != null && names.getOrDefault(id.dimension(), Set.of()).contains(id.name()));
    }

    boolean contains(Cell cell) {
        for (Map.Entry<Dimension, Set<String>> some : names.entrySet()) {
            if (some.getValue().contains(cell.names().of(some.getKey()))) {
                return true;
            }
        }
        return whole;
    }
}

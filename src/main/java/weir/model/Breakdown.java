package weir.model;

import java.util.List;
import java.util.Map;

/**
 * The jobs by place. A place is listed if it has jobs that wait, run or back off, or if one moved in the last minute.
 *
 * @param places for each dimension that the queue has, the largest backlog first
 * @param unplaced the jobs of the last minute that came and went unseen, so that no one can say in which place they
 *     succeeded
 */
public record Breakdown(Place whole, Map<Dimension, List<Place>> places, long unplaced) {
    public List<Place> by(Dimension dimension) {
        return places.getOrDefault(dimension, List.of());
    }
}

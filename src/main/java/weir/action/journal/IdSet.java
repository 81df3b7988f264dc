package weir.action.journal;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A set of ids that takes eight bytes for each, as their 64-bit hashes. While they are few it also keeps their text. */
public final class IdSet {
    private static final int MAX_KEPT_AS_TEXT = 60;

    private final Set<String> first = new HashSet<>();
    private long[] hashes = new long[16];
    private int size;
    private boolean sorted;

    public void add(String id) {
        if (first.size() <= MAX_KEPT_AS_TEXT) {
            first.add(id);
        }
        if (size == hashes.length) {
            hashes = Arrays.copyOf(hashes, size * 2 + 1);
        }
        hashes[size++] = ChangedIdsFile.hash(id);
        sorted = false;
    }

    public void addSearchKeys(List<JobChange> changes) {
        changes.stream().flatMap(JobChange::searchKeys).forEach(this::add);
    }

    public boolean isEmpty() {
        return size == 0;
    }

    public boolean contains(String id) {
        return Arrays.binarySearch(sortedHashes(), ChangedIdsFile.hash(id)) >= 0;
    }

    /** All of the ids, or null if there are too many. */
    @Nullable
    List<String> few() {
        return first.size() <= MAX_KEPT_AS_TEXT ? List.copyOf(first) : null;
    }

    long[] sortedHashes() {
        if (!sorted) {
            hashes = Arrays.copyOf(hashes, size);
            Arrays.sort(hashes);
            sorted = true;
        }
        return hashes;
    }
}

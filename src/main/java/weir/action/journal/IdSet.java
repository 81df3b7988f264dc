package weir.action.journal;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;

/** A set of ids that takes eight bytes for each, as their 64-bit FNV-1a hashes. The journal's index stores those. */
public final class IdSet {
    private static final long FNV_START = 0xcbf29ce484222325L;
    private static final long FNV_PRIME = 0x100000001b3L;

    private long[] hashes = new long[16];
    private int size;
    private boolean sorted;

    public static IdSet of(Collection<String> ids) {
        IdSet set = new IdSet();
        ids.forEach(set::add);
        return set;
    }

    public void add(String id) {
        if (size == hashes.length) {
            hashes = Arrays.copyOf(hashes, size * 2 + 1);
        }
        hashes[size++] = hash(id);
        sorted = false;
    }

    public void addSearchKeys(List<JobChange> changes) {
        changes.stream().flatMap(JobChange::searchKeys).forEach(this::add);
    }

    public boolean isEmpty() {
        return size == 0;
    }

    public boolean contains(String id) {
        return Arrays.binarySearch(sortedHashes(), hash(id)) >= 0;
    }

    public long[] sortedHashes() {
        if (!sorted) {
            hashes = Arrays.copyOf(hashes, size);
            Arrays.sort(hashes);
            sorted = true;
        }
        return hashes;
    }

    private static long hash(String id) {
        long hash = FNV_START;
        for (byte part : id.getBytes(StandardCharsets.UTF_8)) {
            hash = (hash ^ (part & 0xff)) * FNV_PRIME;
        }
        return hash;
    }
}

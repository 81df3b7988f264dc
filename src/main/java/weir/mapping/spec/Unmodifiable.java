package weir.mapping.spec;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Unmodifiable copies of a mapping's optional collections. Maps keep their order, since SQL and files follow it. */
public final class Unmodifiable {
    private Unmodifiable() {}

    public static <K, V> Map<K, V> map(Map<K, V> map) {
        return Collections.unmodifiableMap(new LinkedHashMap<>(map));
    }

    static <K, V> @Nullable Map<K, V> mapOrNull(@Nullable Map<K, V> map) {
        return map == null ? null : map(map);
    }

    static <K, V> @Nullable Map<K, List<V>> listsOrNull(@Nullable Map<K, List<V>> lists) {
        if (lists == null) {
            return null;
        }
        Map<K, List<V>> copy = new LinkedHashMap<>(lists);
        copy.replaceAll((_, list) -> List.copyOf(list));
        return Collections.unmodifiableMap(copy);
    }

    static <T> @Nullable List<T> listOrNull(@Nullable List<T> list) {
        return list == null ? null : List.copyOf(list);
    }
}

package weir.ui.document;

import atlantafx.base.theme.Styles;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import javafx.scene.control.Button;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import weir.secrets.MaskedText;
import weir.ui.kit.Card;
import weir.ui.kit.Hint;
import weir.ui.kit.Nodes;

/** A card of a row's values, with their secrets masked. It reveals one at a time, and only on the screen. */
final class ValuesCard extends Card {
    private static final int MAX_MENU_ITEMS = 200;

    /** It holds the value, so that one which has changed is masked again. */
    private record Secret(String fact, MaskedText value, int index) {}

    private final NameValueGrid facts = new NameValueGrid();
    private final MenuButton reveal = new MenuButton("Reveal", Nodes.icon(Feather.EYE));
    private final Button hide = Nodes.button(Feather.EYE_OFF, "Hide", "Mask the secret again", this::hide, Styles.FLAT);
    private SequencedMap<String, MaskedText> values = new LinkedHashMap<>();
    private @Nullable Secret revealed;

    ValuesCard(String title, String id) {
        super(title);
        setBody(facts);
        beside(hide, reveal);
        setId(id);
        reveal.getStyleClass().addAll("reveal", Styles.FLAT);
        Hint.set(reveal, "Show one masked secret here. Summaries and exports stay masked");
        Nodes.setShown(this, false);
    }

    void show(SequencedMap<String, MaskedText> shown) {
        if (shown.equals(values)) {
            return;
        }
        values = shown;
        if (revealed != null && !revealed.value().equals(shown.get(revealed.fact()))) {
            revealed = null;
        }
        reveal.getItems().setAll(menu());
        Nodes.setShown(reveal, !reveal.getItems().isEmpty());
        Nodes.setShown(this, !shown.isEmpty());
        draw();
    }

    void hide() {
        revealed = null;
        draw();
    }

    private List<MenuItem> menu() {
        List<MenuItem> items = new ArrayList<>();
        Map<String, Integer> seen = new HashMap<>();
        values.forEach((fact, value) -> {
            List<String> names = value.secretNames();
            for (int index = 0; index < names.size() && items.size() < MAX_MENU_ITEMS; index++) {
                String name = names.get(index);
                String label = values.size() == 1 || fact.endsWith(name) ? name : fact + ": " + name;
                int nth = seen.merge(label, 1, Integer::sum);
                Secret secret = new Secret(fact, value, index);
                items.add(Nodes.menuItem(nth == 1 ? label : label + " (" + nth + ")", () -> reveal(secret)));
            }
        });
        return items;
    }

    private void reveal(Secret secret) {
        revealed = secret;
        draw();
        MaskedText.Revealed place = secret.value().reveal(secret.index());
        facts.select(List.copyOf(values.keySet()).indexOf(secret.fact()), place.start(), place.end());
    }

    private void draw() {
        SequencedMap<String, String> texts = new LinkedHashMap<>();
        values.forEach((fact, value) -> texts.put(fact, value.toString()));
        if (revealed != null) {
            texts.put(revealed.fact(), revealed.value().reveal(revealed.index()).text());
        }
        facts.show(texts);
        Nodes.setShown(hide, revealed != null);
    }
}

package weir.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.model.UsageException;

class JsonFilesTest {
    record Note(int version, List<String> shortWords) {}

    @TempDir
    Path folder;

    private Note read(String text) throws IOException {
        return JsonFiles.read(Files.writeString(folder.resolve("note.json"), text), Note.class, 1);
    }

    @Test
    void readsAFileAsNotepadSavesIt() throws IOException {
        assertThat(read("\uFEFF{\r\n\"version\": 1,\r\n\"short_words\": \"é\"}\r\n"))
                .isEqualTo(new Note(1, List.of("é")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                                        | must say "version": 1
            []                                        | must say "version": 1
            {"version": 2, "new": true}               | from a newer Weir
            {"version": 1, "words": "hunter2"}        | at "words": there is no such key. Known here: short_words, version
            {"version": 1, "short_words": [{}]}       | at "short_words.0"
            {"version": 1, "version": 1}              | on line 1
            {"version": 1, "short_words": hunter2}    | on line 1
            {"version": 1} {"version": 1}             | on line 1
            {"version": 1,                            | on line 1
            """)
    void namesTheMistakeAndItsPlace(String text, String message) {
        assertThatThrownBy(() -> read(text))
                .isInstanceOf(UsageException.class)
                .hasMessageContainingAll("note.json", message)
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void refusesWhatIsTooLargeOrTooDeep() {
        assertThatThrownBy(() -> read(" ".repeat(5 << 20))).hasMessageContaining("larger than 4 MB");
        assertThatThrownBy(() -> read("[".repeat(100_000))).isInstanceOf(UsageException.class);
    }

    @Test
    void writesThroughALinkAndLeavesNoDraft() throws IOException {
        Path real = folder.resolve("dotfiles/note.json");
        JsonFiles.write(real, new Note(1, List.of("old")));
        Path link = Files.createSymbolicLink(folder.resolve("link.json"), real);

        JsonFiles.write(link, new Note(1, List.of("new")));

        assertThat(link).isSymbolicLink();
        assertThat(JsonFiles.read(real, Note.class, 1).shortWords()).containsExactly("new");
        assertThat(real.getParent().toFile().list()).containsExactly("note.json");
    }
}

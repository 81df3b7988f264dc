package weir.mapping.detect;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import weir.db.catalog.Relation.Category;
import weir.mapping.detect.sample.RowSample;
import weir.mapping.detect.sample.StateValues;
import weir.mapping.detect.words.ColumnRole;
import weir.mapping.detect.words.ColumnRoles;
import weir.mapping.detect.words.Vocabulary;
import weir.model.Format;
import weir.model.JobState;
import weir.model.Spelling;
import weir.model.UsageException;

/** Works out what each value of a state column means. */
record StateMeaningFinder(StateValues values, ColumnRoles roles, RowSample sample) {
    private static final List<JobState> IN_EVERY_QUEUE =
            List.of(JobState.QUEUED, JobState.RUNNING, JobState.DONE, JobState.FAILED);

    List<Map<String, String>> rows(List<String> holding) {
        return sample.rows().stream()
                .filter(row -> holding.contains(row.getOrDefault(values.column().name(), "")))
                .toList();
    }

    List<StateMeaning> of(Map<String, JobState> answers) {
        List<StateMeaning> all = new ArrayList<>();
        values.all().forEach(value -> all.add(new StateMeaning(value, find(value))));
        answers.forEach((typed, state) -> StateMeaning.answer(all, resolve(typed), state));
        return List.copyOf(all);
    }

    /** A value as someone typed it. One that no row holds now is taken on trust, if the column could hold it. */
    String resolve(String typed) {
        Optional<String> known = Spelling.find(typed, values.all(), value -> value);
        boolean number = values.column().category() == Category.INTEGER;
        if (known.isEmpty() && (values.closed() || (number && !typed.strip().matches("-?\\d{1,9}")))) {
            throw new UsageException("The column " + values.column().name() + " cannot hold \"" + typed + "\"."
                    + Spelling.suggest(typed, values.all()) + " Its values are: " + String.join(", ", values.all())
                    + ".");
        }
        return known.orElse(typed.strip());
    }

    private Guess<JobState> find(String value) {
        String word = values.word(value);
        if (values.isCode(value)) {
            return byRows(value);
        }
        if (Vocabulary.is("ready", word)) {
            return ready(value);
        }
        JobState state = Vocabulary.state(word).orElse(null);
        if (state == JobState.SCHEDULED && !anotherMeans(JobState.QUEUED, value)) {
            return Guess.sure(JobState.QUEUED, "No other value stands for waiting.");
        }
        if (state != null) {
            return Guess.sure(
                    state, word.equals(value) ? "A usual word for it." : "The database names it \"" + word + "\".");
        }
        if (Vocabulary.is("handed_over", word)) {
            return anotherMeans(JobState.DONE, value)
                    ? Guess.sure(JobState.QUEUED, "Handed over, and another value stands for done.")
                    : Guess.unsure(JobState.DONE, "It may mean waiting for a worker, or done.");
        }
        if (values.initial().filter(value::equals).isPresent()) {
            return anotherMeans(JobState.QUEUED, value)
                    ? Guess.unsure(JobState.QUEUED, "New rows start with it, but Weir does not know the word.")
                    : Guess.sure(JobState.QUEUED, "New rows start with it, and no other value stands for waiting.");
        }
        if (values.closed() && values.all().getFirst().equals(value) && !anotherMeans(JobState.QUEUED, value)) {
            return Guess.unsure(JobState.QUEUED, "It is declared first, and no other value stands for waiting.");
        }
        return Guess.likely(JobState.OTHER, "Weir does not know the word, so it counts these apart.");
    }

    /** "Ready" may mean ready to run, or that the result is ready. */
    private Guess<JobState> ready(String value) {
        boolean waiting = anotherMeans(JobState.QUEUED, value);
        boolean done = anotherMeans(JobState.DONE, value);
        int running = values.all().stream()
                .map(other -> Vocabulary.state(values.word(other)))
                .toList()
                .indexOf(Optional.of(JobState.RUNNING));
        if (values.initial().filter(value::equals).isPresent()) {
            return Guess.sure(JobState.QUEUED, "New rows start with it.");
        }
        if (values.closed() && running >= 0 && (waiting || done)) {
            boolean after = values.all().indexOf(value) > running;
            if (after != done) {
                return Guess.sure(
                        after ? JobState.DONE : JobState.QUEUED,
                        after
                                ? "Declared after running, and no other value stands for done."
                                : "Declared before running, and another value stands for done.");
            }
        }
        if (share(value, ColumnRole.FINISHED_AT) > 0.9) {
            return Guess.sure(JobState.DONE, "Its rows have a finish time.");
        }
        if (done && !waiting) {
            return Guess.sure(JobState.QUEUED, "Another value stands for done, and none for waiting.");
        }
        return Guess.unsure(done ? JobState.QUEUED : JobState.DONE, "It may mean ready to run, or finished.");
    }

    /** A code's rows hint at its meaning, but only the application knows. */
    private Guess<JobState> byRows(String value) {
        if (values.initial().filter(value::equals).isPresent()) {
            return Guess.unsure(JobState.QUEUED, "New rows start with it.");
        }
        if (share(value, ColumnRole.ERROR, ColumnRole.FAILED) > 0.8) {
            return Guess.unsure(JobState.FAILED, "Its rows have an error.");
        }
        if (share(value, ColumnRole.FINISHED_AT) > 0.8) {
            return Guess.unsure(JobState.DONE, "Its rows have a finish time and no error.");
        }
        double taken = share(value, ColumnRole.LEASE_EXPIRES, ColumnRole.LOCKED, ColumnRole.STARTED_AT);
        if (taken > 0.8) {
            return Guess.unsure(JobState.RUNNING, "Its rows are started and not finished.");
        }
        return taken == 0 && roles.has(ColumnRole.STARTED_AT)
                ? Guess.unsure(JobState.QUEUED, "Its rows are not started.")
                : Guess.unsure(JobState.OTHER, "Nothing in its rows tells what it means.");
    }

    /** The share of the sampled rows with that value that have any of the columns set; NaN if there are none. */
    private double share(String value, ColumnRole... marks) {
        return rows(List.of(value)).stream()
                .mapToInt(row -> roles.all(marks).stream().anyMatch(column -> RowSample.isSet(row, column)) ? 1 : 0)
                .average()
                .orElse(Double.NaN);
    }

    private boolean anotherMeans(JobState state, String value) {
        return values.all().stream()
                .filter(other -> !other.equals(value) && !Vocabulary.is("retrying", values.word(other)))
                .anyMatch(other -> Vocabulary.state(values.word(other)).equals(Optional.of(state)));
    }

    /** The usual words for a state that no row is in now, spelt like the others. They are counted, and never written. */
    List<String> expected(JobState state, List<StateMeaning> known) {
        List<String> seen = known.stream().map(StateMeaning::value).toList();
        if (!IN_EVERY_QUEUE.contains(state)
                || values.closed()
                || values.column().category() != Category.TEXT
                || seen.stream().anyMatch(values::isCode)
                || known.stream().anyMatch(meaning -> meaning.state() == state)) {
            return List.of();
        }
        return Vocabulary.usual(state, seen).stream()
                .map(word -> speltLike(word, seen))
                .filter(Predicate.not(seen::contains))
                .toList();
    }

    private static String speltLike(String word, List<String> seen) {
        if (seen.isEmpty() || Character.isLowerCase((seen.getFirst() + "a").charAt(0))) {
            return word;
        }
        return seen.getFirst().equals(seen.getFirst().toUpperCase(Locale.ROOT))
                ? word.toUpperCase(Locale.ROOT)
                : Stream.of(word.split("_")).map(Format::capital).collect(Collectors.joining());
    }
}

package weir.mapping.detect;

import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import weir.db.catalog.Relation.Column;
import weir.mapping.detect.sample.RowSample;
import weir.model.JobState;

/** Something that is true of some rows, for Java and for a mapping. */
record Mark(String name, String column, String phrase, String sql, Predicate<Map<String, String>> test) {
    static Mark set(Column column) {
        return new Mark(
                column.name(),
                column.name(),
                column.name() + " set",
                StateRuleFinder.isSet(column),
                row -> RowSample.isSet(row, column));
    }

    static Mark off(Column flag) {
        return new Mark(
                "not_" + flag.name(),
                flag.name(),
                flag.name() + " false",
                flag.of("j") + " IS FALSE",
                row -> "false".equals(row.get(flag.name())));
    }

    long among(List<Map<String, String>> rows) {
        return rows.stream().filter(test).count();
    }

    /** The clue that the jobs of one state which have this mark may be in another. It has evidence only if they are suspect. */
    Clue clue(
            JobState whole, JobState likely, boolean suspect, boolean proof, BiConsumer<MappingEdit, JobState> change) {
        String evidence = suspect ? "Some " + whole.word() + " jobs have " + phrase + "." : "";
        return new Clue(Clue.part(whole, name), column, whole, likely, proof, evidence, change);
    }

    /** Such a clue, whose answer gives those jobs a state of their own. */
    Clue splitting(JobState whole, JobState likely, boolean suspect, boolean proof) {
        return clue(
                whole, likely, suspect, proof, (edit, state) -> edit.split(whole, Clue.part(whole, name), sql, state));
    }
}

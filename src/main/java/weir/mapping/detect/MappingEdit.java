package weir.mapping.detect;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import weir.db.catalog.Relation.Column;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.resolve.MappedTable;
import weir.mapping.spec.FieldExpression;
import weir.mapping.spec.Mapping;
import weir.model.Field;
import weir.model.JobState;
import weir.model.UsageException;
import weir.sql.Sql;
import weir.store.JsonFiles;

/** Changes which state a mapping gives some of its jobs. */
final class MappingEdit {
    private final MappedTable table;
    private final ObjectNode json;
    private final ObjectNode jobs;
    /** The condition on each part of a state, by the part's name. */
    private final Map<String, String> parts = new LinkedHashMap<>();

    private boolean computedTime;

    MappingEdit(MappedQueue queue) {
        table = queue.jobs();
        json = JsonFiles.MAPPER.valueToTree(queue.mapping());
        jobs = json.withObject("/jobs");
    }

    static Mapping parse(ObjectNode json) {
        try {
            return JsonFiles.MAPPER.readValue(JsonFiles.MAPPER.writeValueAsString(json), Mapping.class);
        } catch (JacksonException refused) {
            throw refused.getCause() instanceof UsageException why
                    ? new UsageException("With those answers, " + why.getMessage())
                    : refused;
        }
    }

    ObjectNode json() {
        return json;
    }

    /** Whether a state or a time that an action writes is no longer a plain column. */
    boolean computes() {
        return computedTime || (!parts.isEmpty() && !jobs.has("state_rules"));
    }

    void confirm(String name) {
        json.withArray("/confirmed").add(name);
    }

    /** Gives a state to a value of the state column, or to the rules that have that label. */
    void mean(String value, JobState state) {
        if (state == JobState.DONE) {
            json.remove("deletes_finished");
        }
        if (jobs.has("state_rules")) {
            jobs.withArray("/state_rules")
                    .valueStream()
                    .filter(rule -> rule.path("label")
                            .asString(rule.path("state").asString())
                            .equals(value))
                    .forEach(rule ->
                            ((ObjectNode) rule).put("state", state.word()).put("label", value));
            return;
        }
        for (String key : List.of("states", "optional_states")) {
            if (jobs.get(key) instanceof ObjectNode states) {
                states.forEach(values -> ((ArrayNode) values)
                        .removeIf(listed -> listed.asString().equals(value)));
                states.removeIf(JsonNode::isEmpty);
            }
        }
        jobs.withArray("/states/" + state.word()).add(value);
    }

    /** Gives another state to the jobs of one state of which some SQL is true. */
    void split(JobState whole, String name, String condition, JobState state) {
        JobState stored = whole == JobState.SCHEDULED ? JobState.QUEUED : whole;
        if (jobs.has("state_rules")) {
            ArrayNode rules = jobs.withArray("/state_rules");
            for (int place = rules.size() - 1; place >= 0; place--) {
                JsonNode rule = rules.get(place);
                if (rule.path("state").asString().equals(stored.word())
                        && !Clue.isPart(rule.path("label").asString(""))) {
                    String within = rule.has("when") ? "(" + rule.path("when").asString() + ") AND " : "";
                    rules.insertObject(place)
                            .put("state", state.word())
                            .put("when", within + condition)
                            .put("label", name);
                }
            }
        } else {
            parts.put(name, table.inStates(List.of(stored)) + " AND " + condition);
            StringBuilder cases = new StringBuilder("CASE");
            parts.forEach((part, when) -> cases.append(" WHEN " + when + " THEN " + Sql.literal(part)));
            set(Field.STATE, FieldExpression.sql(cases + " ELSE " + table.sql(Field.STATE) + "::text END"));
        }
        mean(name, state);
    }

    /** Holds waiting jobs back until that time too. */
    void delayBy(Column column, FieldExpression time) {
        String sql = time.columns().isEmpty() ? time.alternatives().getFirst().sql(Map.of()) : column.of("j");
        setReady(table.has(Field.READY_AT) ? FieldExpression.sql("greatest(" + ready() + ", " + sql + ")") : time);
    }

    /** Reads a ready time that is thousands of years ahead as none. */
    void dropFarReadyTimes() {
        setReady(FieldExpression.sql("CASE WHEN " + ready() + " < '9000-01-01' THEN " + ready() + " END"));
    }

    /** Before any zone is applied, since the mapping's zone applies to the whole expression. */
    private String ready() {
        return table.isStored(Field.READY_AT) ? table.sql(table.definition(Field.READY_AT)) : table.sql(Field.READY_AT);
    }

    private void setReady(FieldExpression time) {
        computedTime |= time.columns().isEmpty();
        set(Field.READY_AT, time);
    }

    private void set(Field field, FieldExpression expression) {
        jobs.withObject("/columns").set(field.word(), JsonFiles.MAPPER.valueToTree(expression));
    }
}

package weir.capacity;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import weir.testing.Cli;

class WhatIfPlanTest {
    @TempDir
    Path home;

    private Cli plan(String options) {
        return Cli.run(home, ("plan " + options).split(" "));
    }

    @Test
    void aBacklogClearsAtTheNetRate() {
        String options = "--backlog 80 --arrivals 2 --workers 3 --worker-rate 2";
        assertThat(plan(options + " --json").out())
                .startsWith("{\"completions_per_s\":6.0,\"drain_s\":20.0,\"limited_by\":\"workers\"");
        assertThat(plan(options).out()).contains("3 workers can finish 6.0/s", "clears in 20s");
    }

    @Test
    void takesNumbersAsPeopleAndScriptsWriteThem() {
        assertThat(plan("--backlog 10,000 --arrivals 2/s --workers 1,000 --worker-rate 1e-1 --limit 12/s")
                        .out())
                .contains("1,000 workers can finish 12/s", "10,000 clears in 16m 40s");
    }

    @Test
    void workersDoNotBeatASharedLimit() {
        JsonNode plan = plan("--backlog 80 --arrivals 2 --workers 20 --worker-rate 2 --limit 6 --json")
                .json();
        assertThat(plan.get("completions_per_s").asDouble()).isEqualTo(6);
        assertThat(plan.get("drain_s").asDouble()).isEqualTo(20);
        assertThat(plan.get("limited_by").asString()).isEqualTo("limit");
    }

    @Test
    void fiveJobsEveryTwoSeconds() {
        JsonNode plan = plan("--arrivals " + 1e6 / 60 + " --workers 1 --worker-rate 100 --batch 5 --poll 2s --json")
                .json();
        assertThat(plan.get("completions_per_s").asDouble() * 60).isEqualTo(150);
        assertThat(plan.get("pickup_delay_s").asDouble()).isEqualTo(1);
        assertThat(plan.get("workers_to_keep_up").asInt()).isEqualTo(6_667);
    }

    @ParameterizedTest
    @CsvSource({
        "--backlog 80 --arrivals 10 --workers 3 --worker-rate 2, grows by 4.0/s",
        "--arrivals 10 --workers 3 --worker-rate 2, grows by 4.0/s",
        "--backlog 80 --arrivals 0.3 --workers 3 --worker-rate 0.1, stays as it is",
        "--backlog 80 --arrivals 0 --workers 0 --worker-rate 2, stays as it is",
        "--backlog 80 --arrivals 7 --workers 9 --worker-rate 2 --limit 6, No number of workers"
    })
    void aBacklogThatDoesNotShrinkHasNoDrainTime(String options, String words) {
        assertThat(plan(options + " --json").json().get("drain_s").isNull()).isTrue();
        assertThat(plan(options).out()).contains(words, "never clears");
    }

    @ParameterizedTest
    @CsvSource({
        "--arrivals -1 --workers 3 --worker-rate 2, Arrivals",
        "--arrivals NaN --workers 3 --worker-rate 2, must be a number",
        "--arrivals 120/min --workers 3 --worker-rate 2, must be a number",
        "--arrivals 1e999 --workers 3 --worker-rate 2, Arrivals",
        "--arrivals 1 --workers 2.5 --worker-rate 2, whole number",
        "--arrivals 1 --workers 3 --worker-rate Infinity, worker's rate",
        "--arrivals 1 --workers 2000000 --worker-rate 2, from 0 to 1000000",
        "--arrivals 1 --workers 3 --worker-rate 2 --limit -6, The limit",
        "--arrivals 1 --workers 3 --worker-rate 2 --backlog -1, The backlog",
        "--arrivals 1 --workers 3 --worker-rate 2 --batch 5, together",
        "--arrivals 1 --workers 3 --worker-rate 2 --batch 5 --poll 0s, poll interval",
        "--arrivals 1 --workers 3, --worker-rate"
    })
    void refusesWhatMakesNoSense(String options, String cause) {
        Cli run = plan(options);
        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.err()).contains(cause);
        assertThat(run.out()).isEmpty();
    }
}

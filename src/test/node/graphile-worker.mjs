// Usage: node graphile-worker.mjs PACKAGE URL. See NodeLibrariesTest.
import { cue } from "./cue.mjs";

const [library, connectionString] = process.argv.slice(2);
const { Logger, makeWorkerUtils, run, runOnce } = await import(library);
const options = { connectionString, logger: new Logger(() => () => {}), pollInterval: 3_600_000 };
const utils = await makeWorkerUtils(options);
await utils.migrate();

await utils.addJob("mail", { name: "retried" }, { maxAttempts: 1 });
await utils.addJob("mail", { name: "left" }, { maxAttempts: 1 });
await utils.addJob("mail", { name: "replaced" }, { maxAttempts: 1, jobKey: "same" });
await runOnce({ ...options, taskList: { mail: () => Promise.reject(new Error("Broken on purpose")) } });
while ((await utils.withPgClient((client) => client.query("SELECT FROM graphile_worker.jobs WHERE locked_at IS NOT NULL"))).rowCount > 0) {
  // runOnce may return before it has recorded a failure.
}
await utils.addJob("mail", { name: "replacement" }, { jobKey: "same" });
await utils.addJob("mail", { name: "cancelled" });
await utils.addJob("mail", { name: "restored" });

await cue();
await run({
  ...options,
  taskList: { mail: async ({ name }, { query }) => void (await query("INSERT INTO runs VALUES ($1)", [name])) },
});

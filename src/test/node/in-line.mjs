// Usage: node in-line.mjs PACKAGE URL. See NodePlacementTest.
import { cue } from "./cue.mjs";

const [library, connectionString] = process.argv.slice(2);
const exported = await import(library);
const jobs = ["held", "first", "second", "hurried", "reminder"];
const due = (name) => (name === "reminder" ? new Date(Date.now() + 86_400_000) : undefined);
const RECORD = "INSERT INTO runs (name) VALUES ($1)";

if (library.startsWith("pg-boss")) {
  const boss = new (exported.PgBoss ?? exported.default)({ connectionString, max: 2, supervise: false, schedule: false });
  boss.on("error", console.error);
  await boss.start();
  await boss.createQueue("mail");
  for (const name of jobs) {
    await boss.send("mail", { name }, due(name) ? { startAfter: due(name) } : {});
  }
  await cue();
  await (boss.maintain ? boss.maintain() : boss.supervise());
  await boss.work("mail", { pollingIntervalSeconds: 0.5 }, ([job]) => boss.getDb().executeSql(RECORD, [job.data.name]).then(() => {}));
} else {
  const options = { connectionString, logger: new exported.Logger(() => () => {}), pollInterval: 200, concurrency: 1 };
  const utils = await exported.makeWorkerUtils(options);
  await utils.migrate();
  for (const name of jobs) {
    await utils.addJob("mail", { name }, { runAt: due(name) });
  }
  await cue();
  await exported.run({ ...options, taskList: { mail: async ({ name }, { query }) => void (await query(RECORD, [name])) } });
}

// Usage: node pg-boss-revival.mjs PACKAGE URL SCHEMA. See NodeRevivalTest.
import { cue } from "./cue.mjs";

const [library, connectionString, schema] = process.argv.slice(2);
const exported = await import(library);
const latest = library === "pg-boss-12";
const boss = new (exported.PgBoss ?? exported.default)({
  connectionString, schema, max: 3, supervise: false, schedule: false, useListenNotify: latest,
});
boss.on("error", console.error);
await boss.start();
await boss.createQueue("mail", latest ? { notify: true } : {});

async function claim(name, options) {
  await boss.send("mail", { name }, options);
  const [job] = await boss.fetch("mail");
  return job.id;
}

await boss.fail("mail", await claim("failed", { retryLimit: 0 }), new RangeError("Too far"));
await boss.complete("mail", await claim("completed"), { message: "Sent" });
await boss.cancel("mail", await claim("running", latest ? { heartbeatSeconds: 10 } : {}));
const backingOff = await claim("backing off", { retryLimit: 2, retryDelay: 600 });
await boss.fail("mail", backingOff, new Error("Later"));
await boss.cancel("mail", backingOff);

if (latest) {
  // Once it has run "first", only a NOTIFY wakes this worker within the hour.
  await boss.send("mail", { name: "first" });
  await boss.work("mail", { pollingIntervalSeconds: 3600, notifyPollingIntervalSeconds: 3600 }, async ([job]) => {
    await boss.getDb().executeSql("INSERT INTO runs VALUES ($1)", [job.data.name]);
  });
}
await cue();

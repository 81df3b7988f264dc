// Usage: node pg-boss.mjs PACKAGE URL. See NodeLibrariesTest.
import { cue } from "./cue.mjs";

const [library, connectionString] = process.argv.slice(2);
const exported = await import(library);
const boss = new (exported.PgBoss ?? exported.default)({ connectionString, max: 2, supervise: false, schedule: false });
boss.on("error", console.error);
await boss.start();

await boss.createQueue("dead");
await boss.createQueue("mail");
await boss.createQueue("lettering", { deadLetter: "dead" });
await boss.createQueue("stately", { policy: "stately" });

async function claim(queue, name) {
  await boss.send(queue, { name }, { retryLimit: 0 });
  const [job] = await boss.fetch(queue);
  return job.id;
}

for (const [queue, name] of [["mail", "retried"], ["mail", "left"], ["lettering", "lettered"]]) {
  await boss.fail(queue, await claim(queue, name), new Error("Broken on purpose"));
}
await claim("mail", "held");
await boss.send("mail", { name: "cancelled" });
await boss.send("mail", { name: "restored" });
await boss.cancel("stately", await boss.send("stately", { name: "twin" }));
await boss.send("stately", { name: "second twin" });
const twins = { short: {}, throttled: { singletonSeconds: 43_200 } };
await boss.createQueue("short", { policy: "short" });
await boss.createQueue("throttled");
if (library !== "pg-boss-10") {
  twins.exclusive = {};
  await boss.createQueue("exclusive", { policy: "exclusive" });
}
for (const [queue, options] of Object.entries(twins)) {
  await boss.cancel(queue, await boss.send(queue, { name: `${queue} twin` }, options));
  await boss.send(queue, { name: queue }, options);
}

await cue();
await (boss.maintain ? boss.maintain() : boss.supervise());
for (const queue of ["mail", "stately", "lettering", "dead", ...Object.keys(twins)]) {
  await boss.work(queue, { pollingIntervalSeconds: 0.5 }, async ([job]) => {
    await boss.getDb().executeSql("INSERT INTO runs VALUES ($1)", [job.data.name]);
  });
}

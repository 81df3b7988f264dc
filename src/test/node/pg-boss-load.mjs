// Usage: node pg-boss-load.mjs PACKAGE URL MONITOR_URL. See LibraryBenchmark.
import { cue } from "./cue.mjs";

const [library, connectionString, monitorUrl] = process.argv.slice(2);
const exported = await import(library);
const Boss = exported.PgBoss ?? exported.default;
const boss = new Boss({ connectionString, max: 6, supervise: false, schedule: false });
boss.on("error", console.error);
await boss.start();
const queues = Array.from({ length: 20 }, (_, number) => `queue-${number}`);
for (const queue of queues) {
  await boss.createQueue(queue);
}

await cue();
for (const queue of queues) {
  // Two jobs each half second, in and out: 80 a second in all.
  await boss.work(queue, { batchSize: 2, pollingIntervalSeconds: 0.5 }, () => new Promise((done) => setTimeout(done, 480)));
  setInterval(() => boss.send(queue, { file: "live.pdf" }), 250);
}
if (monitorUrl) {
  const monitor = new Boss({
    connectionString: monitorUrl, max: 1, schedule: false, migrate: false, monitorIntervalSeconds: 1, superviseIntervalSeconds: 1,
  });
  monitor.on("error", console.error);
  await monitor.start();
}

// Usage: node pg-boss-incident.mjs PACKAGE URL TROUBLE. Three queues are at work, and on the cue the trouble begins. See Scenarios.
import { cue } from "./cue.mjs";

const [library, connectionString, trouble] = process.argv.slice(2);
const { PgBoss } = await import(library);
const boss = new PgBoss({ connectionString, max: 2, supervise: false, schedule: false });
boss.on("error", console.error);
await boss.start();

let throwing = false;
await boss.createQueue("mail", { retryLimit: 5, retryDelay: 5, retryBackoff: true });
await boss.createQueue("reports");
await boss.createQueue("ledger", { policy: "key_strict_fifo", retryLimit: 0 });
for (const queue of ["mail", "reports", "ledger"]) {
  await boss.work(queue, { pollingIntervalSeconds: 0.5, batchSize: queue === "ledger" ? 1 : 10 }, async ([job]) => {
    if ((throwing && queue === "mail") || job.data.broken) {
      throw new Error("The mail server refused the connection");
    }
  });
}
setInterval(() => Promise.all([boss.send("mail", {}), boss.send("reports", {})]), 300);

await cue();
if (trouble === "throw") {
  throwing = true;
} else if (trouble === "pause") {
  await boss.pauseQueue("mail");
} else if (trouble === "block") {
  for (const broken of [true, false, false, false]) {
    await boss.send("ledger", { broken }, { singletonKey: "account-7" });
  }
} else {
  await boss.insert("mail", Array.from({ length: 300 }, () => ({ data: {} })));
}

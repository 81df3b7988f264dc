import { once } from "node:events";

/** Tells the test that the jobs are there, and waits until it wants them worked. Ends with the test's JVM. */
export async function cue() {
  process.stdin.on("end", () => process.exit());
  console.log("seeded");
  await once(process.stdin, "data");
}

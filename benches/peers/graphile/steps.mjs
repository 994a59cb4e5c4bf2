// Enqueues and drains no-op jobs with graphile-worker, and prints one JSON line for each run.
// Usage: node steps.mjs URL default|batched SIZE BATCH RUNS

import assert from "node:assert/strict";
import { performance } from "node:perf_hooks";
import process from "node:process";
import { setTimeout as sleep } from "node:timers/promises";

import { Logger, makeWorkerUtils, run } from "graphile-worker";

const [connectionString, mode, ...numbers] = process.argv.slice(2);
const [size, batch, runs] = numbers.map(Number);
const logger = new Logger(() => (level, message) => {
  if (level === "error") process.stderr.write(`${message}\n`);
});
const batching = { localQueue: { size: 500 }, completeJobBatchDelay: 0, failJobBatchDelay: 0 };

/** @type {number[]} */
let seen = [];
const runner = await run({
  logger,
  noHandleSignals: true,
  taskList: {
    echo: (payload) => {
      seen.push(/** @type {{ n: number }} */ (payload).n);
    },
  },
  preset: {
    worker: {
      connectionString,
      concurrentJobs: 24,
      maxPoolSize: 25,
      ...(mode === "batched" ? batching : {}),
    },
  },
});
const producer = await makeWorkerUtils({ connectionString, logger });

/** @returns {Promise<boolean>} */
async function drained() {
  const left = await producer.withPgClient((client) =>
    client.query("SELECT FROM graphile_worker._private_jobs LIMIT 1"),
  );
  return left.rowCount === 0;
}

/**
 * @param {number} count
 * @returns {Promise<number>} The seconds from the first enqueue to the last committed completion.
 */
async function measure(count) {
  seen = [];
  const began = performance.now();
  for (let first = 0; first < count; first += batch) {
    const length = Math.min(batch, count - first);
    await producer.addJobs(
      Array.from({ length }, (_, n) => ({ identifier: "echo", payload: { n: first + n } })),
    );
  }
  // The database is asked only once every handler has run, so that asking slows nothing.
  while (seen.length < count || !(await drained())) await sleep(2);
  const seconds = (performance.now() - began) / 1000;
  assert.equal(seen.length, count);
  assert.equal(new Set(seen).size, count);
  return seconds;
}

await measure(Math.min(size, 200));
for (let made = 0; made < runs; made++) {
  process.stdout.write(`${JSON.stringify({ seconds: await measure(size) })}\n`);
}
await producer.release();
await runner.stop();

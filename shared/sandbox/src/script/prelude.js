// What the code finds beside the language itself, and how its handler is called. The code can spoil any of
// this, and so harm only its own result.

(write, sleep, seconds) => {
  "use strict";
  const { stringify } = JSON;
  const now = () => performance.now();
  const deadline = now() + seconds * 1000;
  const failure = (name, message) => Object.assign(new Error(message), { name });

  function shown(value) {
    if (value instanceof Error) {
      const calls = String(value.stack).split("\n");
      return [value, ...calls.filter((call) => call.includes("function.js"))].join("\n");
    }
    if (typeof value !== "object" || value instanceof RegExp) return String(value);
    const plain = (_, part) => {
      if (part instanceof Map || part instanceof Set) return [...part];
      return typeof part === "bigint" || part instanceof Error ? String(part) : part;
    };
    try {
      return stringify(value, plain);
    } catch (error) {
      return `[${error.message}]`;
    }
  }

  function formatted(values) {
    if (typeof values[0] !== "string" || values.length === 1) return values.map(shown).join(" ");
    const fill = (mark) => (mark === "%%" ? "%" : values.length ? shown(values.shift()) : mark);
    const first = values.shift().replace(/%[sdifjoO%]/g, fill);
    return [first, ...values.map(shown)].join(" ");
  }

  let hasRoom = true;
  const logger =
    (level) =>
    (...values) => {
      hasRoom &&= write(level, formatted(values));
    };
  const [debug, info, warn, error] = ["debug", "info", "warn", "error"].map(logger);
  const stopwatches = new Map();
  const counts = new Map();
  globalThis.console = {
    ...{ debug, trace: debug, info, log: info, dir: info, table: info, group: info, warn, error },
    groupEnd() {},
    assert: (holds, ...values) => void (holds || error("Assertion failed", ...values)),
    count: (label = "default") => info(`${label}: ${counts.set(label, (counts.get(label) ?? 0) + 1).get(label)}`),
    time: (label = "default") => void stopwatches.set(label, now()),
    timeEnd: (label = "default") => info(`${label}: ${(now() - stopwatches.get(label)).toFixed(3)}ms`),
  };

  const timers = new Map();
  let lastTimer = 0;
  globalThis.setTimeout = (callback, delay, ...values) => {
    timers.set(++lastTimer, { due: now() + (delay > 0 ? Number(delay) : 0), run: () => callback(...values) });
    return lastTimer;
  };
  globalThis.clearTimeout = (id) => void timers.delete(id);

  function handlerIn(exports) {
    const candidates = [exports?.handler, exports?.default, exports?.default?.handler, exports];
    const handler = candidates.find((candidate) => typeof candidate === "function");
    if (handler) return handler === exports.default?.handler ? handler.bind(exports.default) : handler;
    const what = exports?.default?.fetch ? "`fetch`, but there is no Request or Response here" : "no handler";
    const how = "`export default`, `export const handler =` or `exports.handler =`";
    throw failure("Runtime.HandlerNotFound", `it exports ${what}; put ${how} before a function of (event, context)`);
  }

  return {
    /** Waits for the next timer and runs it. Returns whether there was one. */
    fireTimer() {
      if (!timers.size) return false;
      const [id, { due, run }] = [...timers].reduce((first, next) => (next[1].due < first[1].due ? next : first));
      timers.delete(id);
      sleep(Math.ceil(due - now()));
      run();
      return true;
    },

    offerCommonJs() {
      const module = { exports: {} };
      const require = (name) => {
        throw failure("Runtime.ImportModuleError", `nothing can be required, so bundle '${name}' in`);
      };
      Object.assign(globalThis, { module, exports: module.exports, require });
      return module;
    },

    async invoke(exports, event, context) {
      const handler = handlerIn(exports);
      context.getRemainingTimeInMillis = () => Math.max(0, Math.floor(deadline - now()));
      const result = await new Promise((resolve, reject) => {
        const returned = handler(event, context, (error, value) => (error ? reject(error) : resolve(value)));
        // One that takes a callback, and returns nothing or the timer that it set, has yet to answer.
        const isPending = handler.length >= 3 && (returned === undefined || timers.has(returned));
        if (!isPending) resolve(returned);
      });
      try {
        return stringify(result) ?? "null";
      } catch (error) {
        if (!(error instanceof TypeError)) throw error;
        throw failure("Runtime.MarshalError", `its result is not JSON: ${error.message}`);
      }
    },
  };
};

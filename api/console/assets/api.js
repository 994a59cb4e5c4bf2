// Calls the API, with the session's cookie and its proof.

const PROOF = "keelson.csrf";
const SESSION = "/console/session";
/** Longer than any wait that a page asks for. */
const PATIENCE_SECONDS = 45;

/** A request that was refused, or got no answer. */
export class Refusal extends Error {
  /** @param {Omit<Api<"Problem">, "type">} problem */
  constructor(problem) {
    super(problem.message);
    this.problem = problem;
  }

  /** Whether the same request may work later. */
  get isPassing() {
    return this.problem.status >= 500 || this.problem.status === 429;
  }
}

/** @typedef {Record<string, string | number | boolean | null | undefined>} Query */

/** `path` with those of `query` that have a value. @param {string} path @param {Query} query */
export function withQuery(path, query) {
  const given = Object.entries(query).filter(([, value]) => value || value === 0);
  return given.length ? `${path}?${new URLSearchParams(given.map(([key, value]) => [key, String(value)]))}` : path;
}

/** Reads JSON, and keeps the digits of a number that is too long for a float. @param {string} text */
export function parse(text) {
  if (!/[\d.]{16}/.test(text)) return JSON.parse(text);
  return JSON.parse(text, (_, value, context) => {
    const source = context?.source ?? "";
    const isRounded = typeof value === "number" && source.length > 15 && String(value) !== source;
    return isRounded ? (JSON.rawJSON?.(source) ?? value) : value;
  });
}

/**
 * @param {string} method
 * @param {string} path
 * @param {Record<string, string>} [headers]
 * @param {unknown} [body]
 * @param {boolean} [isFile] Whether to give a successful reply as a `Blob`.
 * @returns {Promise<any>}
 */
async function call(method, path, headers = {}, body = undefined, isFile = false) {
  const request = {
    method,
    headers: { "keelson-csrf": localStorage.getItem(PROOF) ?? "", ...headers },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(PATIENCE_SECONDS * 1000),
  };
  let response, text;
  try {
    response = await fetch(path, request);
    if (isFile && response.ok) return await response.blob();
    text = await response.text();
  } catch {
    throw unreachable("the request got no answer");
  }
  if (response.ok) return text ? parse(text) : null;
  if (response.headers.get("content-type") === "application/problem+json") throw new Refusal(JSON.parse(text));
  throw unreachable(`a proxy answered with status ${response.status}`);
}

/** @param {string} message */
function unreachable(message) {
  const remediation = "Check your connection, and that the server is running.";
  return new Refusal({ title: "Keelson cannot be reached", status: 503, code: "unavailable", message, remediation });
}

/** @param {string} path @param {Query} [query] */
export const get = (path, query = {}) => call("GET", withQuery(path, query));

/** A reply that is not JSON. @param {string} path @returns {Promise<Blob>} */
export const file = (path) => call("GET", path, {}, undefined, true);

/** A new idempotency key. `randomUUID` is missing from pages that are served over plain HTTP. */
export const newKey = () => `console-${crypto.getRandomValues(new BigUint64Array(2)).join("-")}`;

/**
 * Makes a change. Sending it again with the same `key` cannot make it twice.
 * @param {{method?: string, href: string}} action
 * @param {{key: string, body?: unknown, revision?: number}} options `revision` is the one that was seen.
 */
export function send({ method = "POST", href }, { key, body = {}, revision }) {
  /** @type {Record<string, string>} */
  const headers = { "content-type": "application/json", "idempotency-key": key };
  if (revision !== undefined) headers["if-match"] = `"${revision}"`;
  return call(method, href, headers, body);
}

/** Whether this browser has signed in. Only the server knows whether that still holds. */
export const hasSession = () => localStorage.getItem(PROOF) !== null;

/** @param {"Bearer" | "Link"} scheme @param {string} secret */
export async function signIn(scheme, secret) {
  // What is not ASCII cannot go in a header, and is in no real secret.
  const { csrf } = await call("POST", SESSION, { authorization: `${scheme} ${encodeURIComponent(secret)}` });
  localStorage.setItem(PROOF, csrf);
}

/** Drops this browser's half of a session that has ended. */
export const forgetSession = () => localStorage.removeItem(PROOF);

export async function signOut() {
  try {
    await call("DELETE", SESSION);
  } catch (error) {
    if (!isSignedOut(error)) throw error;
  }
  forgetSession();
}

/** @param {unknown} error */
export const isSignedOut = (error) => error instanceof Refusal && error.problem.status === 401;

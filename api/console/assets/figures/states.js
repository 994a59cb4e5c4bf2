// A workflow's states as a diagram, with the way that a run took through them.

import { diagram } from "./diagram.js";

/** More than this makes a picture that nobody can read. */
export const MOST_STATES = 300;

/**
 * @typedef {{StartAt: string, States: Record<string, State>}} Flow
 * @typedef {object} State
 * @property {string} Type
 * @property {string} [Next]
 * @property {string} [Default]
 * @property {{Next: string}[]} [Choices]
 * @property {{Next: string}[]} [Catch]
 * @property {Flow[]} [Branches]
 * @property {Flow} [ItemProcessor]
 * @property {Flow} [Iterator]
 */

/** @param {State} state */
const inner = (state) => state.Branches ?? [state.ItemProcessor ?? state.Iterator ?? []].flat();

/** Every state, at any depth. Their names are unique. @param {Flow} flow @returns {[string, State][]} */
export function statesOf({ StartAt, States }) {
  const own = Object.entries(States).sort(([a], [b]) => Number(b === StartAt) - Number(a === StartAt));
  return own.flatMap((entry) => [entry, ...inner(entry[1]).flatMap(statesOf)]);
}

/** The states in which the flows inside a fork can end well. @param {State} fork @returns {string[]} */
const exits = (fork) =>
  inner(fork)
    .flatMap((flow) => Object.entries(flow.States))
    .filter(([, state]) => !state.Next && !["Choice", "Fail"].includes(state.Type))
    .flatMap(([name, state]) => (inner(state).length ? exits(state) : name));

/**
 * @typedef {object} Trail What a history says of each state.
 * @property {Map<string, {entered: number, left: number, caught: boolean}>} visits
 * @property {Map<string, Set<string>>} next The states that were entered straight after each.
 */

/** @param {Api<"HistoryEvent">[]} events Oldest first. @returns {Trail} */
export function trailOf(events) {
  /** @type {Trail} */
  const { visits, next } = { visits: new Map(), next: new Map() };
  const nameIn = (/** @type {number} */ at) => /** @type {{name?: string} | null} */ (events[at]?.details)?.name ?? "";
  events.forEach(({ type }, at) => {
    const [isEntry, name] = [type.endsWith("StateEntered"), nameIn(at)];
    if (!isEntry && !type.endsWith("StateExited")) return;
    const visit = visits.get(name) ?? { entered: 0, left: 0, caught: false };
    visits.set(name, visit);
    if (isEntry) return void visit.entered++;
    // One turn of a run writes its events together, even while other branches are under way.
    visit.left++;
    visit.caught = /(Failed|TimedOut)$/.test(events[at - 1]?.type ?? "");
    if (events[at + 1]?.type.endsWith("StateEntered"))
      next.set(name, (next.get(name) ?? new Set()).add(nameIn(at + 1)));
  });
  return { visits, next };
}

/**
 * @param {Flow} flow
 * @param {{trail: Trail, status: string}} [run]
 */
export function stateDiagram(flow, run) {
  const states = statesOf(flow);
  const visit = (/** @type {string} */ name) => run?.trail.visits.get(name);
  const isOpen = (/** @type {string} */ name) => (visit(name)?.entered ?? 0) > (visit(name)?.left ?? 0);
  // A fork that catches an error ends without the states inside it having ended.
  const dropped = new Set(
    states.flatMap(([name, state]) =>
      isOpen(name)
        ? []
        : inner(state)
            .flatMap(statesOf)
            .map(([own]) => own),
    ),
  );
  const current = states.filter(([name, state]) => isOpen(name) && !dropped.has(name) && !inner(state).length);
  const statusOf = (/** @type {string} */ name, /** @type {State} */ state) => {
    const own = visit(name);
    if (!run || !own) return undefined;
    if (state.Type === "Fail") return "failed";
    if (!isOpen(name)) return own.caught && state.Catch ? "caught" : "succeeded";
    // A history does not say which of several open states failed.
    const isUnclear = run.status === "failed" && current.length > 1 && !inner(state).length;
    return dropped.has(name) || isUnclear || run.status === "succeeded" ? "unfinished" : run.status;
  };
  const boxes = states.map(([name, state]) => {
    const [times, status] = [visit(name)?.entered ?? 0, statusOf(name, state)];
    const detail = [
      state.Type,
      times > 1 && `${times} times`,
      status === "caught" && "error caught",
      status === "unfinished" && status,
    ];
    return { key: name, name, detail: detail.filter(Boolean).join(" · "), status };
  });

  const arrows = states.flatMap(([name, state]) => {
    const went = (/** @type {string} */ to) => run?.trail.next.get(name)?.has(to);
    const onward = new Set([state.Next, ...(state.Choices ?? []).map(({ Next }) => Next), state.Default]);
    const last = exits(state).length ? exits(state) : [name];
    const catchers = new Set(state.Catch?.map(({ Next }) => Next));
    return [
      ...inner(state).map(({ StartAt }) => ({ from: name, to: StartAt, isTaken: Boolean(visit(StartAt)) })),
      ...[...onward].flatMap((to) =>
        to ? last.map((from) => ({ from, to, isTaken: went(to) && Boolean(visit(from)?.left) })) : [],
      ),
      ...[...catchers].map((to) => ({ from: name, to, isTaken: went(to), isCatch: true })),
    ];
  });
  return diagram(boxes, arrows, "down");
}

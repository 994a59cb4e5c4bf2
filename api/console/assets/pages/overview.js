// Answers "is anything wrong?".

import { pageOf, to } from "../address.js";
import { get } from "../api.js";
import { list, may, workers } from "../caller.js";
import { h } from "../dom.js";
import { minuteBars } from "../figures/minutes.js";
import { nameOf } from "../figures/steps.js";
import { icon } from "../ui/icons.js";
import { card, columns, empty, heading } from "../ui/layout.js";
import { badge, toneOf } from "../ui/status.js";
import { ago, between, counted, dim, duration, number, prose } from "../ui/text.js";

/** Work that has waited this many seconds for a worker is worth a look. */
const LONG_WAIT = 60;
const MOST = 8;

/** @typedef {{tone: import("../ui/status.js").Tone, title: string, text: Child, href?: string, side?: Child}} Entry */

/** The items of a list, or none for a token with no right in `area`. @param {string} area @param {() => Promise<Listed<any>>} read */
const ifAllowed = async (area, read) => (may(area) ? (await read()).items : []);

/** @param {Api<"Activity"> | null} activity @param {Api<"Worker">[] | null} fleet @returns {(Entry | false | null)[]} */
const dispatchTroubles = (activity, fleet) => [
  activity?.paused === true && {
    tone: "bad",
    title: "Dispatch is paused",
    text: "Nothing starts until `keelson admin resume`.",
  },
  fleet?.every(({ draining }) => draining) === true && {
    tone: "bad",
    title: "No worker is taking work",
    text: "Start one with `keelson worker`, or resume one that is draining.",
    href: to("queues"),
  },
  activity &&
    activity.oldest_queued_seconds > LONG_WAIT && {
      tone: "warn",
      title: "Work is waiting for a worker",
      text: `${number(activity.queued)} queued, the oldest for ${duration(activity.oldest_queued_seconds)}.`,
      href: to("operations", { status: "queued", depth: "all" }),
    },
];

/** @param {Api<"Queue">[]} queues @returns {Entry[]} */
const queueTroubles = (queues) =>
  queues
    .filter(({ oldest_age_seconds }) => oldest_age_seconds > LONG_WAIT)
    .map(({ name, paused, depth, oldest_age_seconds }) => ({
      tone: "warn",
      title: `The queue ${name} is ${paused ? "paused" : "behind"}`,
      text: `${number(depth)} waiting, the oldest for ${duration(oldest_age_seconds)}.`,
      href: to("queues"),
    }));

/** What waits for a person, and what has failed in the last hour. @returns {Promise<Entry[]>} */
async function waitingTroubles() {
  /** @type {[Operation[], Operation[], Api<"Packet">[], Api<"Schedule">[], LiveBlueprint[]]} */
  const [stuck, failed, packets, schedules, live] = await Promise.all([
    ifAllowed("operations", () => list("/v1/operations", { status: "needs_attention", limit: 50 })),
    ifAllowed("operations", () => list("/v1/operations", { status: "failed", top_level: true, limit: MOST + 1 })),
    ifAllowed("reviews", () => get("/v1/review-packets", { status: "pending_review" })),
    ifAllowed("schedules", () => list("/v1/schedules", { limit: 500 })),
    ifAllowed("blueprints", () => list("/v1/inventory", { troubled: true, limit: MOST + 1 })),
  ]);
  /** @type {(title: string, text: Child, href?: string, since?: string) => Entry} */
  const entry = (title, text, href, since) => ({ tone: "warn", title, text, href, side: since && dim(ago(since)) });
  const ailment = (/** @type {LiveBlueprint} */ { blockers, lanes }) => {
    const lane = lanes.find(({ up, drifted }) => up === false || drifted);
    return lane ? `${lane.logical_name}: ${lane.detail}` : blockers[0]?.message;
  };
  return [
    // A parent is stuck only because a child is, and the child is where to act.
    ...stuck
      .filter(({ progress }) => !progress.needs_attention)
      .map((own) => entry(`${nameOf(own)} is stuck`, own.error?.message, pageOf(own.id), own.updated_at)),
    ...packets.map((own) => entry("A review is waiting", own.summary, pageOf(own.id), own.created_at)),
    ...schedules
      .filter(({ status }) => status === "blocked")
      .map((own) => entry(`The schedule ${own.name} is blocked`, own.blockers[0]?.message, pageOf(own.id))),
    ...live.map((own) => entry(`${own.namespace}/${own.name} is unhealthy`, ailment(own), to("inventory"))),
    ...failed
      .filter(({ updated_at }) => between(updated_at) < 3600)
      .map((own) => ({
        ...entry(`${nameOf(own)} failed`, own.error?.message, pageOf(own.id), own.updated_at),
        tone: toneOf(own.status),
      })),
  ];
}

/** @param {Entry[]} all */
function entries(all) {
  const line = (/** @type {Entry} */ { tone, title, text, href, side }) =>
    h(
      href ? "a" : "div",
      { href, "data-key": href, "data-tone": tone },
      icon(tone),
      h("span", {}, h("strong", {}, title), h("small", {}, typeof text === "string" ? prose(text) : text)),
      side,
    );
  return h("div.entries", {}, all.slice(0, MOST).map(line), all.length > MOST && h("div.dim", {}, "There are more."));
}

/** @param {string} name @param {string} value @param {string} note @param {string} href @param {string | false} [tone] */
const figure = (name, value, note, href, tone) =>
  h("a.card.figure", { href, "data-tone": tone }, h("span", {}, name), h("strong", {}, value), h("small", {}, note));

/** @param {Api<"Activity">} activity @param {Api<"Worker">[] | null} fleet @param {Api<"Queue">[]} queues */
function figures({ minutes, oldest_queued_seconds }, fleet, queues) {
  const age = Math.max(oldest_queued_seconds, ...queues.map((own) => own.oldest_age_seconds));
  const sum = (/** @type {number[]} */ counts) => counts.reduce((a, b) => a + b, 0);
  const recent = minutes.slice(-5);
  const rate = (sum(recent.map((own) => own.succeeded + own.failed)) * 60) / Math.max(between(recent[0].at), 240);
  const [failed, succeeded] = [sum(minutes.map((own) => own.failed)), sum(minutes.map((own) => own.succeeded))];
  return h(
    "div.figures",
    {},
    figure(
      "Throughput",
      `${number(rate < 100 ? rate : Math.round(rate))}/min`,
      "in the last 5 minutes",
      to("operations"),
    ),
    figure(
      "Queue age",
      age ? duration(age) : "0 s",
      age ? "the longest wait now" : "nothing is queued",
      to("queues"),
      age > LONG_WAIT && "warn",
    ),
    figure(
      "Failures",
      number(failed),
      `of ${number(failed + succeeded)} in the last hour`,
      to("operations", { status: "failed" }),
      failed > 0 && "bad",
    ),
    fleet &&
      figure(
        "Workers",
        number(fleet.length),
        `running ${counted(sum(fleet.map((own) => own.running)), "step")}`,
        to("queues"),
        !fleet.length && "bad",
      ),
  );
}

/** @type {Page} */
export async function overview() {
  /** @type {[Api<"Activity"> | null, Api<"Worker">[] | null, Operation[], Api<"Queue">[], Entry[]]} */
  const [activity, fleet, latest, queues, waiting] = await Promise.all([
    may("operations") ? list("/v1/activity") : null,
    workers(),
    ifAllowed("operations", () => list("/v1/operations", { top_level: true, limit: 6 })),
    ifAllowed("queues", () => list("/v1/queues", { limit: 500 })),
    waitingTroubles(),
  ]);
  const troubles = [...dispatchTroubles(activity, fleet).filter((own) => !!own), ...queueTroubles(queues), ...waiting];
  const verdict = troubles.length
    ? badge(
        troubles.length > MOST ? "Many things to look at" : `${counted(troubles.length, "thing")} to look at`,
        "warn",
      )
    : badge("Nothing needs you", "good");
  const recent = latest.map((own) => ({
    tone: toneOf(own.status),
    title: nameOf(own),
    text: [own.name && `${own.kind} · `, own.status.replace("_", " "), own.error && prose(`: ${own.error.message}`)],
    href: pageOf(own.id),
    side: dim(ago(own.created_at)),
  }));
  const legend = h(
    "span.legend",
    {},
    h("span", { "data-tone": "note" }, "Succeeded"),
    h("span", { "data-tone": "bad" }, "Failed"),
  );
  const content = [
    heading("Overview", { beside: verdict }),
    activity && figures(activity, fleet, queues),
    activity &&
      card(
        "Ended in the last hour",
        [
          minuteBars(activity.minutes),
          activity.partial && h("p.aside", {}, "Only the newest 100,000 operations are counted."),
        ],
        legend,
      ),
    columns(
      card(
        "Needs attention",
        troubles.length
          ? entries(troubles)
          : empty(
              "All clear",
              "Stuck or failed operations, drift, waiting reviews and slow queues appear here, as far as your token may see them.",
            ),
      ),
      activity &&
        card(
          "Latest operations",
          recent.length
            ? entries(recent)
            : empty(
                "Nothing has run yet",
                "Submit a graph of steps:",
                "keelson ops submit examples/operations/pipeline.yaml",
              ),
          h("a", { href: to("operations") }, "See all"),
        ),
    ),
  ];
  return { title: "Overview", content, again: 5 };
}

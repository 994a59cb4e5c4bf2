// Draws the page that the address names, and keeps it up to date.

import { ROOT, go } from "./address.js";
import { Refusal, forgetSession, hasSession, isSignedOut, signIn } from "./api.js";
import { identify } from "./caller.js";
import { byId, h, patch } from "./dom.js";
import { applyTheme, frame } from "./frame.js";
import { audit } from "./pages/audit.js";
import { blueprint, blueprints } from "./pages/blueprints.js";
import { bucket, buckets } from "./pages/buckets.js";
import { domain, domains } from "./pages/domains.js";
import { functions, hostedFunction } from "./pages/functions.js";
import { inventory } from "./pages/inventory.js";
import { operation } from "./pages/operation.js";
import { operations } from "./pages/operations.js";
import { overview } from "./pages/overview.js";
import { plan } from "./pages/plan.js";
import { qrWorkspace, qrWorkspaces } from "./pages/qr.js";
import { queues } from "./pages/queues.js";
import { review, reviews } from "./pages/reviews.js";
import { run } from "./pages/run.js";
import { schedule, schedules } from "./pages/schedules.js";
import { signInPage } from "./pages/sign-in.js";
import { deployment, site, sites } from "./pages/sites.js";
import { workflow, workflows } from "./pages/workflows.js";
import { empty, heading } from "./ui/layout.js";
import { problem } from "./ui/notices.js";

const RETRY_SECONDS = 3;

/** Each path's page, and the section of the menu that it belongs to. @type {Map<string, [Page, string]>} */
const ROUTES = new Map([
  ["", [overview, ""]],
  ["operations", [operations, "operations"]],
  ["operations/ID", [operation, "operations"]],
  ["blueprints", [blueprints, "blueprints"]],
  ["blueprints/ID", [blueprint, "blueprints"]],
  ["plans/ID", [plan, "blueprints"]],
  ["workflows", [workflows, "workflows"]],
  ["workflows/ID", [workflow, "workflows"]],
  ["runs/ID", [run, "workflows"]],
  ["schedules", [schedules, "schedules"]],
  ["schedules/ID", [schedule, "schedules"]],
  ["functions", [functions, "functions"]],
  ["functions/ID", [hostedFunction, "functions"]],
  ["queues", [queues, "queues"]],
  ["buckets", [buckets, "buckets"]],
  ["buckets/ID", [bucket, "buckets"]],
  ["inventory", [inventory, "inventory"]],
  ["qr", [qrWorkspaces, "qr"]],
  ["qr/ID", [qrWorkspace, "qr"]],
  ["sites", [sites, "sites"]],
  ["sites/ID", [site, "sites"]],
  ["deployments/ID", [deployment, "sites"]],
  ["domains", [domains, "domains"]],
  ["domains/ID", [domain, "domains"]],
  ["reviews", [reviews, "reviews"]],
  ["reviews/ID", [review, "reviews"]],
  ["audit", [audit, "audit"]],
]);

/** @type {Page} */
const missing = async () => ({
  title: "No such page",
  content: [heading("No such page"), empty("Nothing lives at this address", "Choose a section from the menu.")],
});

const app = byId("app");
/** Rises with each drawing, so that a slow answer cannot replace a newer one. */
let turn = 0;
let timer = 0;
let isDue = false;
let isIdentified = false;
/** The address on show, if its page could be read. */
let shown = "";

async function draw() {
  const [mine, address, began] = [++turn, location.pathname + location.search, performance.now()];
  clearTimeout(timer);
  isDue = false;
  if (!hasSession()) return askToSignIn();

  const path = location.pathname.slice(ROOT.length).replace(/\/$/, "");
  const [page, section] = ROUTES.get(path.replace(/\/\w+$/, "/ID")) ?? [missing, "none"];
  app.toggleAttribute("data-loading", address !== shown);
  /** @type {View} */
  let view;
  let failure;
  try {
    if (!isIdentified) await identify();
    isIdentified = true;
    view = await page({ id: path.split("/")[1], query: new URLSearchParams(location.search) });
  } catch (error) {
    failure = error;
    const again = error instanceof Refusal && error.isPassing ? RETRY_SECONDS : undefined;
    view = { title: "Error", content: [heading("This page cannot be shown"), problem(error)], again };
  }
  if (mine !== turn) return;
  if (isSignedOut(failure)) {
    forgetSession();
    return askToSignIn(failure);
  }
  app.removeAttribute("data-loading");
  // Through an outage, what was last read is worth more than an error.
  const isStale = Boolean(failure && view.again && address === shown);
  app.toggleAttribute("data-stale", isStale);
  if (!isStale) {
    show(view, section, path);
    shown = failure ? "" : address;
  }
  // A server that is slow to answer is asked less often.
  if (view.again) timer = setTimeout(drawIfSeen, Math.max(view.again * 1000, (performance.now() - began) * 2));
}

/** @param {View} view @param {string} section @param {string} path */
function show({ title, content }, section, path) {
  const before = app.querySelector("main");
  const main = h("main", { id: "main", tabindex: -1, "data-key": path }, content);
  document.title = `${title} · Keelson`;
  patch(app, isIdentified ? frame(section, main) : main);
  if (!main.isConnected) return;
  // It is another page, and not the same one brought up to date.
  app.querySelector(".menu [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
  if (before) main.focus({ preventScroll: true });
  scrollTo(0, 0);
}

function drawIfSeen() {
  isDue = document.hidden;
  if (!isDue) draw();
}

/** @param {unknown} [why] */
function askToSignIn(why) {
  [isIdentified, shown, document.title] = [false, "", "Sign in · Keelson"];
  app.removeAttribute("data-loading");
  document.querySelector("dialog")?.close();
  app.replaceChildren(signInPage(why));
  byId("token").focus();
}

/** Uses a one-time link, if that is how the reader came, having taken its code out of the history. */
async function arrive() {
  const code = new URLSearchParams(location.hash.slice(1)).get("code");
  if (code) {
    history.replaceState(null, "", location.pathname + location.search);
    try {
      await signIn("Link", code);
      isIdentified = false;
    } catch (error) {
      if (!hasSession()) return askToSignIn(error);
    }
  }
  await draw();
}

addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a");
  const wantsTab = event.metaKey || event.ctrlKey || event.shiftKey || event.altKey;
  if (!link || wantsTab || link.hash || !link.href.startsWith(location.origin + ROOT)) return;
  event.preventDefault();
  go(link.href);
});
addEventListener("keydown", (event) => {
  if (event.key !== "/" || document.activeElement?.matches("input, textarea, select")) return;
  event.preventDefault();
  document.getElementById("find")?.focus();
});
addEventListener("refresh", draw);
addEventListener("popstate", arrive);
// Another tab has signed in or out.
addEventListener("storage", () => {
  isIdentified = false;
  applyTheme();
  draw();
});
document.addEventListener("visibilitychange", () => isDue && drawIfSeen());

applyTheme();
arrive();

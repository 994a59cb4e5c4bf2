// What surrounds every page: the menu, the search box, the account and the theme.

import { go, pageOf, refresh, to } from "./address.js";
import { signOut } from "./api.js";
import { account, accounts, caller, chooseAccount } from "./caller.js";
import { h, submitted } from "./dom.js";
import { select } from "./ui/forms.js";
import { icon } from "./ui/icons.js";
import { toast } from "./ui/notices.js";

const THEME = "keelson.theme";

/** Each section's path, name and icon. */
const MENU = /** @type {const} */ ([
  ["", "Overview", "pulse"],
  ["operations", "Operations", "graph"],
  ["blueprints", "Blueprints", "layers"],
  ["workflows", "Workflows", "flow"],
  ["schedules", "Schedules", "clock"],
  ["queues", "Queues", "rows"],
  ["inventory", "Inventory", "signal"],
  ["qr", "QR codes", "qr"],
  ["buckets", "Buckets", "bucket"],
  ["functions", "Functions", "braces"],
  ["sites", "Sites", "window"],
  ["domains", "Domains", "globe"],
  ["reviews", "Reviews", "shield"],
  ["audit", "Audit log", "page"],
]);

/** Uses the theme that was chosen, or else the system's. */
export function applyTheme() {
  document.documentElement.style.colorScheme = localStorage.getItem(THEME) ?? "";
}

function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  if ((localStorage.getItem(THEME) ?? system) !== system) localStorage.removeItem(THEME);
  else localStorage.setItem(THEME, system === "dark" ? "light" : "dark");
  applyTheme();
}

export const brand = () => [h("img", { src: "/console/assets/icon.svg", alt: "", width: 26, height: 26 }), "Keelson"];

function search() {
  const onsubmit = submitted((fields, form) => {
    const text = String(fields.get("find")).trim();
    form.reset();
    go(pageOf(text) ?? to("operations", { search: text, depth: "all" }));
  });
  const label = "Find an operation, or go to an ID";
  return h(
    "form.find",
    { role: "search", onsubmit },
    icon("search"),
    h("input", { id: "find", name: "find", "aria-label": label, placeholder: label, autocomplete: "off" }),
    h("kbd", {}, "/"),
  );
}

/** @param {string} section The one on show. @param {HTMLElement} main */
export function frame(section, main) {
  const entry = (/** @type {typeof MENU[number]} */ [path, name, picture]) =>
    h("a", { href: to(path), "aria-current": path === section && "page" }, icon(picture), name);
  const switchAccount = (/** @type {string} */ id) => {
    chooseAccount(id);
    go(to(MENU.some(([path]) => path === section) ? section : ""));
  };
  const leave = () => signOut().then(refresh, (error) => toast(`Not signed out: ${error.message}`));
  const tool = (/** @type {string} */ name, /** @type {Node} */ picture, /** @type {() => unknown} */ onclick) =>
    h("button.tool", { "aria-label": name, title: name, onclick }, picture);
  return h(
    "div.frame",
    {},
    h("button.skip", { onclick: () => document.getElementById("main")?.focus() }, "Skip to the content"),
    h("nav.home", { "aria-label": "Home" }, h("a.brand", { href: to("") }, brand())),
    h("nav.menu", { "aria-label": "Sections" }, MENU.map(entry)),
    h(
      "header.bar",
      {},
      search(),
      h("span.stale", { role: "status", "data-tone": "warn" }, "Connection lost. Trying again…"),
      accounts.length > 1 &&
        select(
          "Account",
          accounts.map(({ id, name }) => [id, name]),
          account,
          switchAccount,
        ),
      h("span.who", { title: `Signed in with the token ${caller.actor.id}` }, caller.actor.name),
      tool("Switch between light and dark", icon("theme"), switchTheme),
      tool("Sign out", icon("leave"), leave),
    ),
    main,
  );
}

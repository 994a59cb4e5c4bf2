// The list of blueprints, and one blueprint with its state, drift and plans.

import { to } from "../address.js";
import { Refusal, get } from "../api.js";
import { list } from "../caller.js";
import { h } from "../dom.js";
import { summaryOf } from "../figures/diff.js";
import { actionButton, field, filters } from "../ui/forms.js";
import { card, columns, empty, facts, folded, heading, pager, stacked, table } from "../ui/layout.js";
import { notice } from "../ui/notices.js";
import { badge } from "../ui/status.js";
import { ago, code, counted, dim, link, number, words } from "../ui/text.js";

const RESOURCES_PER_PAGE = 100;

/** @param {Api<"Blueprint">} blueprint */
export const labelOf = ({ namespace, name }) => `${namespace}/${name}`;

/** @param {string} text Lines of `NAME=VALUE`. */
function variables(text) {
  const pairs = text.split("\n").map((line, index) => {
    const at = line.indexOf("=");
    if (at > 0) return [[line.slice(0, at).trim(), line.slice(at + 1)]];
    if (!line.trim()) return [];
    const [title, message] = ["The variables cannot be read", `line ${index + 1} is not a name and a value`];
    throw new Refusal({
      title,
      message,
      status: 422,
      code: "validation_failed",
      remediation: "Write each as NAME=VALUE.",
    });
  });
  return Object.fromEntries(pairs.flat());
}

/** @param {Api<"Blueprint">} blueprint */
export const planButton = (blueprint) =>
  actionButton({
    label: "Plan",
    weight: "primary",
    question: `Plan ${labelOf(blueprint)}`,
    explain: () => [
      h(
        "p",
        {},
        "Keelson compares the real resources with the definition, which also finds drift. Nothing changes until you apply.",
      ),
      field(
        "Variables",
        h("textarea", { name: "variables", rows: 3, placeholder: "env=prod", spellcheck: "false" }),
        "One NAME=VALUE a line. Those left out take their defaults, not the values last applied.",
      ),
    ],
    request: { href: `${blueprint.import_path}/plans?wait=2` },
    body: (fields) => ({ variables: variables(String(fields.get("variables"))) }),
    revision: blueprint.revision,
    follow: true,
  });

/** @type {Page} */
export async function blueprints({ query }) {
  const [name, namespace, cursor] = ["name", "namespace", "cursor"].map((key) => query.get(key));
  /** @type {Listed<Api<"Blueprint">>} */
  const page = await list("/v1/blueprints", { name, namespace, cursor });
  const rows = table(
    page.items,
    {
      Blueprint: (row) => link(row.id, row.name),
      Namespace: (row) => row.namespace,
      Owner: (row) => row.owner,
      Revised: (row) => ago(row.updated_at),
    },
    name || namespace
      ? empty("No blueprint matches", "These filters take a whole name.")
      : empty(
          "No blueprints yet",
          "A blueprint declares resources for Keelson to make and keep. Store and plan one:",
          "keelson plan examples/shop.yaml",
        ),
  );
  const content = [
    heading("Blueprints", { below: "Declared resources, with their plans and state." }),
    filters(query, { name: "Name", namespace: "Namespace" }),
    card("", [rows, pager(page, query)]),
  ];
  return { title: "Blueprints", content, again: 10 };
}

/** @param {Api<"State">} state @param {Set<string>} drifted @param {URLSearchParams} query */
function resources(state, drifted, query) {
  const all = Object.entries(state.resources).map(([id, mapping]) => ({ id, ...mapping }));
  const from = Number(query.get("from")) || 0;
  const end = from + RESOURCES_PER_PAGE;
  const rows = table(
    all.slice(from, end),
    {
      Resource: (row) =>
        stacked(
          h(
            "span.inline",
            {},
            h("strong", {}, row.id),
            drifted.has(row.id) && badge("drifted"),
            row.protect && h("span.chip", {}, "protected"),
          ),
          row.kind,
        ),
      "Outside ID": (row) => h("code", {}, row.external_id),
      Attributes: (row) =>
        h(
          "details",
          {},
          h("summary", {}, counted(Object.keys(row.attributes).length, "attribute")),
          code(row.attributes),
        ),
    },
    empty("Nothing has been made yet", "Plan the blueprint, and apply the plan."),
  );
  return [rows, pager({ items: all, next_cursor: end < all.length ? String(end) : null }, query, "from")];
}

/** @type {Page} */
export async function blueprint({ id, query }) {
  const path = `/v1/blueprints/${id}`;
  /** @type {[Api<"Blueprint">, Listed<Api<"Plan">>]} */
  const [own, plans] = await Promise.all([get(path), get(`${path}/plans`, { limit: 8 })]);
  const state = own.state ?? (await get(`${path}/state`));
  // Drift is what the newest plan found, until that plan has been applied or overtaken.
  const [newest] = plans.items;
  const isOpen = newest && ["ready", "blocked"].includes(newest.status);
  /** @type {[Api<"Revision">, Api<"Plan"> | null]} */
  const [revision, open] = await Promise.all([
    get(`${path}/revisions/${own.definition_revision_id}`),
    isOpen ? get(newest.import_path) : null,
  ]);
  const drifted = new Set(open?.changes.filter(({ drift }) => drift).map(({ logical_name }) => logical_name));

  const orphan = (/** @type {Api<"Orphan">} */ { logical_name, kind, operation_id }) =>
    h("li", {}, link(operation_id, logical_name), ` (${kind})`);
  const outputs = Object.entries(state.outputs).map(
    ([key, value]) =>
      /** @type {[string, Child]} */ ([
        key,
        state.sensitive_outputs.includes(key) ? dim("(sensitive)") : h("code", {}, JSON.stringify(value)),
      ]),
  );
  const planRows = table(
    plans.items,
    {
      Plan: (row) => stacked(link(row.id, ago(row.created_at)), row.mode !== "normal" && words(row.mode)),
      Status: (row) => badge(row.status),
      Changes: (row) => !["planning", "failed"].includes(row.status) && summaryOf(row.summary),
    },
    empty("No plans yet", "A plan shows what an apply would change."),
  );
  const count = Object.keys(state.resources).length;
  const content = [
    heading(labelOf(own), {
      above: [h("a", { href: to("blueprints") }, "Blueprints")],
      beside: state.active_operation_id && badge("applying"),
      below: [
        counted(count, "resource"),
        ` · state revision ${number(state.revision)}`,
        own.owner && ` · looked after by ${own.owner}`,
      ],
      actions: planButton(own),
    }),
    state.active_operation_id &&
      notice("busy", "An apply is under way", h("p", {}, link(state.active_operation_id, "Watch it"))),
    open &&
      drifted.size > 0 &&
      notice(
        "warn",
        `${counted(drifted.size, "resource")} changed outside Keelson`,
        h("p", {}, "Found ", ago(open.created_at), ". ", link(open.id, "See the plan that puts it right")),
      ),
    state.possible_orphans.length > 0 &&
      notice("warn", "These may exist, though nothing manages them", h("ul", {}, state.possible_orphans.map(orphan))),
    card("State", resources(state, drifted, query)),
    columns(card("Latest plans", planRows), outputs.length > 0 && card("Outputs", facts(outputs))),
    folded("Definition", code(revision.definition)),
  ];
  // The state is read whole, so a large one is read less often.
  return { title: labelOf(own), content, again: (state.active_operation_id ? 2 : 10) + count / 500 };
}

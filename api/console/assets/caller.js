// Who is signed in, and the account that they are looking at.

import { get } from "./api.js";

const ACCOUNT = "keelson.account";

/** @type {Api<"Diagnostics">} */
export let caller;
/** The accounts to choose from. @type {{id: string, name: string}[]} */
export let accounts = [];
/** The one whose lists are shown. */
export let account = "";

export async function identify() {
  caller = await get("/v1/auth/diagnostics");
  /** @type {Api<"Account">[]} */
  const named = may("accounts") ? (await get("/v1/accounts", { limit: 500 })).items : [];
  const ids = [caller.home_account_id, ...(caller.account_allowlist ?? []), ...named.map(({ id }) => id)];
  accounts = [...new Set(ids)].flatMap((id) =>
    id ? { id, name: named.find((own) => own.id === id)?.name ?? id } : [],
  );
  account = (accounts.find(({ id }) => id === sessionStorage.getItem(ACCOUNT)) ?? accounts[0])?.id ?? "";
}

/** @param {string} id */
export function chooseAccount(id) {
  account = id;
  sessionStorage.setItem(ACCOUNT, id);
}

/**
 * Whether the token has some right in `area`. The server decides each request; this only spares the
 * audit log a refusal every time that a page is read again.
 * @param {string} area
 */
export const may = (area) => caller.scopes.some((scope) => scope === "*" || scope.startsWith(`${area}:`));

/** A page of one of the chosen account's lists. @param {string} path @param {import("./api.js").Query} [query] */
export const list = (path, query = {}) => get(path, { account_id: account, ...query });

/** The live workers, or null for a token that may not see them. @returns {Promise<Api<"Worker">[] | null>} */
export const workers = async () =>
  caller.operator && may("workers") ? (await get("/v1/workers", { limit: 500 })).items : null;

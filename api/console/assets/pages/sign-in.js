// The page for whoever has no session.

import { refresh } from "../address.js";
import { signIn } from "../api.js";
import { h } from "../dom.js";
import { brand } from "../frame.js";
import { field, form } from "../ui/forms.js";
import { problem } from "../ui/notices.js";

/** @param {unknown} [why] What ended the last session, or was wrong with a link. */
export function signInPage(why) {
  const token = h("input", {
    id: "token",
    name: "token",
    type: "password",
    required: true,
    autocomplete: "off",
    placeholder: "klsn_…",
  });
  const asking = form(field("Token", token), h("button", { "data-weight": "primary" }, "Sign in"), async (fields) => {
    await signIn("Bearer", String(fields.get("token")).trim());
    refresh();
  });
  if (why) asking.querySelector(".report")?.append(problem(why));
  return h(
    "main.sign-in",
    {},
    h("div.brand", {}, brand()),
    h("div.card", {}, h("h1", {}, "Sign in"), h("p.dim", {}, "You can do here whatever your token allows."), asking),
    h(
      "p.dim",
      {},
      h("code", {}, "keelson dev"),
      " prints a link that signs you in. Elsewhere, ",
      h("code", {}, "keelson admin create-token"),
      " makes a token.",
    ),
  );
}

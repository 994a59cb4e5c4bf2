// What a person can do to an operation.

import { h } from "../dom.js";
import { nameOf } from "../figures/steps.js";
import { actionButton, allowedActions, field, option, saying } from "../ui/forms.js";

/** @type {Record<Api<"RecoveryAction">, [string, string]>} */
const RECOVERIES = {
  adopt: ["It exists: adopt it", "Keelson takes over the resource with the ID that you give."],
  confirm_absent: ["Nothing was made: run it again", "If something was made after all, there will be two."],
  abandon: ["Give it up", "The step fails, and whatever it may have made is recorded as a possible orphan."],
};

/** @param {Operation} operation */
function recoverButton(operation) {
  const open = operation.next_allowed_actions.filter(({ action }) => action in RECOVERIES);
  const choice = (/** @type {Api<"NextAction">} */ { action }) => [
    option(
      { type: "radio", name: "action", value: action, required: true },
      ...RECOVERIES[/** @type {Api<"RecoveryAction">} */ (action)],
    ),
    action === "adopt" &&
      h(
        "div.adopted",
        {},
        field("Its ID in the outside system", h("input", { name: "external_id", autocomplete: "off" })),
      ),
  ];
  return (
    open.length > 0 &&
    actionButton({
      label: "Recover",
      weight: "primary",
      question: `Recover ${nameOf(operation)}`,
      explain: () =>
        h("fieldset", {}, h("legend", {}, "Look in the outside system, and say what you found."), open.map(choice)),
      request: open[0],
      body: (fields) => ({
        action: fields.get("action"),
        external_id: fields.get("action") === "adopt" ? fields.get("external_id") : undefined,
      }),
      done: "Recovered.",
    })
  );
}

/** The buttons for whatever is open to `operation` now. @param {Operation} operation */
export function steering(operation) {
  const name = nameOf(operation);
  const decision = {
    explain: () => field("Comment (optional)", h("textarea", { name: "comment", rows: 3 })),
    body: (/** @type {FormData} */ fields) => ({ comment: fields.get("comment") || undefined }),
  };
  return [
    allowedActions(operation, {
      cancel: {
        label: "Cancel operation",
        weight: "danger",
        question: `Cancel ${name}?`,
        explain: saying(
          "Steps that have not started end now, and those under way are asked to stop. What is done stays done.",
        ),
        done: "Asked to stop.",
      },
      retry: {
        label: "Retry",
        weight: "primary",
        question: `Retry ${name}?`,
        explain: saying("What failed, was skipped or was cancelled runs again. What succeeded does not."),
        done: "Reopened.",
      },
      reject: { ...decision, label: "Reject", weight: "danger", question: `Reject ${name}?`, done: "Rejected." },
      approve: { ...decision, label: "Approve", weight: "primary", question: `Approve ${name}?`, done: "Approved." },
    }),
    recoverButton(operation),
  ];
}

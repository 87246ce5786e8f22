/** The ChatGPT account: signing in with a code or with pasted tokens, who is signed in, and signing out. */

import type { Account, Settings } from "../../protocol.gen";
import { queue } from "../queue";
import { button, h, setMessage, setText, whenChanged } from "../ui/dom";
import { worker } from "../ui/worker";
import { codeView } from "./device-code";
import { Feedback } from "./feedback";
import { accept, watchSettings } from "./store";
import { tokensField } from "./tokens";

export function accountPanel(): HTMLElement {
  const inOrder = queue();
  let hasCode = false;

  const signIn = button({ id: "chatgpt-sign-in", class: "primary" }, "Sign in with ChatGPT", () =>
    inOrder(begin),
  );
  const feedback = new Feedback(signIn);
  const signedOut = h(
    "div",
    {},
    h("div", { class: "row" }, signIn),
    h(
      "p",
      { class: "hint" },
      "This route is unofficial, and draws on the plan of the account that signs in.",
    ),
  );
  const prerequisite = h(
    "div",
    { class: "hint" },
    h(
      "p",
      {},
      "In ChatGPT, “Enable device code authorization for Codex” must be on, under Settings › Security. In a workspace, its admin turns it on.",
    ),
  );
  const code = codeView(() => worker.call("chatgpt.cancel", {}).catch((error) => feedback.fail(error)));
  const tokens = tokensField();

  const email = h("strong", { id: "chatgpt-email" });
  const plan = h("p", { id: "chatgpt-plan", class: "hint" });
  const remark = h("p", { id: "chatgpt-remark", class: "message" });
  const signOut = button({ id: "chatgpt-sign-out" }, "Sign out", () =>
    feedback.report(worker.call("chatgpt.signOut", {}).then(accept)),
  );
  const who = h("div", { role: "status" }, email, plan);
  const signedIn = h("div", {}, h("div", { class: "spread" }, who, signOut), remark);

  const panel = h(
    "div",
    { id: "chatgpt-account", class: "account", role: "group", "aria-label": "ChatGPT account" },
    signedIn,
    signedOut,
    code.element,
    prerequisite,
    feedback.element,
    tokens,
  );

  async function begin(): Promise<void> {
    if (hasCode) return; // the button was pressed twice
    feedback.say("Asking for a code…");
    try {
      // The settings are not taken from this answer, which news of the outcome may have overtaken.
      const { chatgpt } = await worker.call("chatgpt.signIn", {});
      showOutcome(chatgpt);
      if (chatgpt.code) await code.open(chatgpt.code.page, { active: false });
    } catch (error) {
      feedback.fail(error);
    }
  }

  function showOutcome({ failure }: Pick<Account, "failure">): void {
    if (failure) feedback.fail(failure);
    else feedback.say("");
  }
  const showNews = whenChanged<Pick<Account, "failure" | "stored">>(showOutcome);

  function show({ engine, chatgpt: account }: Settings): void {
    const focused = panel.contains(document.activeElement);
    const works = account.stored && !account.problem;
    panel.hidden = engine !== "chatgpt" && !account.inUse && !account.stored && !account.code;
    signedIn.hidden = !account.stored;
    signedOut.hidden = works || Boolean(account.code);
    prerequisite.hidden = tokens.hidden = works && !account.code;
    hasCode = Boolean(account.code);
    code.show(account.code);

    setText(email, account.email || "ChatGPT account");
    setText(
      plan,
      [works ? "Signed in" : "", account.plan && `ChatGPT ${account.plan}`].filter(Boolean).join(" · "),
    );
    setMessage(remark, account.problem || account.caveat);
    remark.hidden = !remark.textContent;
    remark.classList.toggle("error", Boolean(account.problem));
    showNews({ failure: account.failure, stored: account.stored });

    // The control that was used may just have been hidden.
    if (focused && !document.activeElement?.checkVisibility()) {
      (account.code ? code.go : works ? signOut : signIn).focus();
    }
  }

  watchSettings(show);
  return panel;
}

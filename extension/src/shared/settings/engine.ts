import type { Settings } from "../../protocol.gen";
import { h } from "../ui/dom";
import { accountPanel } from "./account";
import { Feedback } from "./feedback";
import { bind, switchField } from "./fields";
import { keyField } from "./key";
import { needsList } from "./needs";
import { modelOffer, whisperOffer } from "./offer";
import { watchSettings } from "./store";

const engines: [id: Settings["engine"], title: string, about: string][] = [
  [
    "local",
    "On this computer",
    "Free and private, with no account. Downloads speech models once. A model for questions is optional.",
  ],
  ["openrouter", "OpenRouter", "Hundreds of models and nothing to download. You pay as you go."],
  ["chatgpt", "ChatGPT", "Talk with GPT-Live on your own plan. No key, and nothing to download."],
];

/** The choice of engine, with the key, the sign-in or the downloads that it needs. */
export function engineSection(): HTMLElement[] {
  const key = keyField();
  const live = switchField({
    key: "chatgpt.live",
    label: "Talk through GPT-Live",
    hint: "Turn it off if your plan lacks it, or to dictate and have pages read. This computer then listens and speaks, and ChatGPT only thinks.",
  });
  let inEffect = "";
  watchSettings(({ engine, providers }) => {
    inEffect = engine;
    live.hidden = engine !== "chatgpt";
    key.showFor(providers.find(({ id }) => id === engine));
  });

  const group = h("div", {
    id: "engine-choice",
    class: "choices",
    role: "radiogroup",
    "aria-label": "Engine",
  });
  const radios = engines.map(([id, title, about]) => {
    const radio = h("input", { type: "radio", name: "engine", id: `engine-${id}`, value: id });
    group.append(
      h("label", { class: "choice" }, radio, h("strong", {}, title), h("span", { class: "hint" }, about)),
    );
    return radio;
  });
  const feedback = new Feedback(group);
  bind(
    "engine",
    { control: group, feedback },
    () => radios.find((radio) => radio.checked)?.value ?? "",
    () => {
      for (const radio of radios) radio.checked = radio.value === inEffect;
    },
  );
  return [
    group,
    feedback.element,
    key.element,
    accountPanel(),
    live,
    needsList(),
    modelOffer(),
    whisperOffer(),
  ];
}

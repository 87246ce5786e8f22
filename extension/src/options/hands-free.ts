/** When the user is heard, and when the session rests. */

import { type Choice, choiceField, switchField, textField } from "../shared/settings/fields";

export function turnFields(): HTMLElement[] {
  const pauses: Choice[] = [
    ["0", "The usual pause"],
    ["500", "Half a second more"],
    ["1000", "One second more"],
    ["2000", "Two seconds more"],
    ["3000", "Three seconds more"],
    ["5000", "Five seconds more"],
  ];
  return [
    choiceField({ key: "turn.mode", label: "When it listens" }, [
      ["open", "All through a session"],
      ["push", "While I hold a button (push-to-talk)"],
    ]),
    choiceField(
      {
        key: "turn.patience_ms",
        label: "Time to think",
        hint: "Raise it if you are cut off in mid-sentence.",
      },
      pauses,
      (ms) => `${ms} ms more`,
    ),
    textField(
      {
        key: "dictation.vocabulary",
        label: "Your own words",
        hint: "Names and terms for dictation to spell your way, with commas between them.",
      },
      { placeholder: "Such as Siobhan, PostgreSQL" },
    ).element,
  ];
}

export function sleepFields(): HTMLElement[] {
  return [
    textField({
      key: "wake.phrase",
      label: "Wake phrase",
      hint: "A few words that you would not say by chance.",
    }).element,
    switchField({
      key: "wake.with_browser",
      label: "Start asleep with the browser",
      hint: "The microphone opens when the browser does, and waits for the wake phrase. No hand is needed.",
    }),
    switchField({
      key: "wake.over_sound",
      label: "Need the wake phrase while a tab plays sound",
      hint: "Keeps a video or a call from being taken for you.",
    }),
    textField(
      { key: "idle.minutes", label: "Rest after, in minutes", hint: "Counted from your last request." },
      { inputmode: "numeric", class: "short" },
    ).element,
    choiceField({ key: "idle.action", label: "How it rests" }, [
      ["", "Sleep if it starts asleep, else stop"],
      ["sleep", "Sleep until the wake phrase"],
      ["stop", "Stop, and close the microphone"],
    ]),
  ];
}

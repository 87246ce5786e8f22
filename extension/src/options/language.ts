import { type Choice, selectField } from "../shared/settings/fields";

/** The languages with an ISO 639-1 code that speech models commonly know. Any other can be set with `config`. */
const codes =
  `af am ar as az ba be bg bn bo br bs ca cs cy da de el en es et eu fa fi fo fr gl gu ha he hi hr ht hu
  hy id is it ja ka kk km kn ko la lb ln lo lt lv mg mi mk ml mn mr ms mt my ne nl nn no oc pa pl ps pt ro ru sa sd
  si sk sl sn so sq sr su sv sw ta te tg th tk tl tr tt uk ur uz vi yi yo zh`.split(/\s+/);

const names = new Intl.DisplayNames("en", { type: "language" });

/** "German (Germany)" for de_DE-thorsten-medium, and "" for a name that is not Piper's. */
export function languageOfVoice(name: string): string {
  const [, language, region] = /^([a-z]{2,3})_([A-Z]{2})-/.exec(name) ?? [];
  return language ? (names.of(`${language}-${region}`) ?? "") : "";
}

export function languageField(): HTMLElement {
  const languages = codes.map((code): Choice => [code, names.of(code) ?? code]);
  const select = selectField({
    key: "language",
    label: "Language",
    hint: "Naming it helps with short phrases, and picks a Piper voice that speaks it.",
  });
  select.offer([["auto", "Detect automatically"], ...languages.sort((a, b) => a[1].localeCompare(b[1]))]);
  return select.element;
}

/** Notices what stands between the user and a page. Go puts it into words. */

import { isOneTimeCode } from "./fields";
import type { Line } from "./outline";
import { attribute, closest } from "./tree";

const captchaService =
  /recaptcha|hcaptcha|turnstile|challenges\.cloudflare|arkoselabs|funcaptcha|captcha-delivery/;
const captchaWords =
  /captcha|not a robot|kein roboter|pas un robot|no soy un robot|you are (a )?human|не робот/i;
const cookieWords = /cookie|クッキー|куки/i;
const signInWords = /(sign|log) ?[io]n|anmelden|connexion|iniciar ses|accedi|inloggen|войти|ログイン|登录/i;

export function obstaclesIn(lines: Line[]): string[] {
  const tests = { cookies: isCookieBanner, login: isLogin, code: isSecondFactor, captcha: isCaptcha };
  return Object.entries(tests).flatMap(([kind, test]) => (lines.some(test) ? kind : []));
}

function isCookieBanner({ name, nodes, control, place }: Line): boolean {
  const element = control?.element ?? nodes?.[0]?.parentElement;
  if (!element || place !== "view" || control?.role === "link") return false;
  if (control?.role === "iframe") return /cookie|consent/i.test(name);
  const banner = cookieWords.test(name) ? closest(element, isBanner) : null;
  return Boolean(banner?.querySelector("button, a, [role=button], input"));
}

function isBanner(element: Element): boolean {
  return (
    element.matches(
      "dialog, [role$=dialog], div:is([id*=consent i], [id*=cookie i], [class*=cookie-banner i])",
    ) || getComputedStyle(element).position === "fixed"
  );
}

function isLogin({ control }: Line): boolean {
  const field = control?.element;
  if (!(field instanceof HTMLInputElement) || isOneTimeCode(field)) return false;
  const tokens = attribute(field, "autocomplete");
  // Some sites ask for the name on one page and the password on the next.
  if (tokens.includes("username")) return signInWords.test(document.title);
  return field.type === "password" && !/new-password|cc-/.test(tokens);
}

function isSecondFactor({ control }: Line): boolean {
  return control?.element instanceof HTMLInputElement && isOneTimeCode(control.element);
}

function isCaptcha({ control, name, role }: Line): boolean {
  if (!control) return name.length < 80 && /^verify(ing)? (that )?you are (a )?human/i.test(name);
  if (role !== "iframe") return /^(textbox|checkbox)$/.test(role) && captchaWords.test(name);
  const address = attribute(control.element, "src");
  return (captchaService.test(address) || captchaWords.test(name)) && !address.includes("size=invisible");
}

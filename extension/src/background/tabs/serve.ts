/** The browser's side of the tab tools. Whether a step may be taken is decided in Go. */

import { serveActing } from "./acting";
import { serveDictation } from "./dictation";
import { serveDocuments } from "./documents";
import { serveGuiding } from "./guiding";
import { serveInstant } from "./instant";
import { serveNarration } from "./narration";
import { serveScripting } from "./scripting";
import { serveSeeing } from "./seeing";
import { serveWindows } from "./windows";

export function serveTabs(): void {
  serveSeeing();
  serveActing();
  serveWindows();
  serveGuiding();
  serveDocuments();
  serveInstant();
  serveDictation();
  serveNarration();
  serveScripting();
}

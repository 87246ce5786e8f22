/** The browser's side of the tab tools. Whether a step may be taken is decided in Go. */

import { serveActing } from "./acting";
import { serveDocuments } from "./documents";
import { serveGuiding } from "./guiding";
import { serveSeeing } from "./seeing";
import { serveWindows } from "./windows";

export function serveTabs(): void {
  serveSeeing();
  serveActing();
  serveWindows();
  serveGuiding();
  serveDocuments();
}

/** The worker's copy of what the host last said, for the toolbar and for views that open later. */

import { Cell } from "../shared/cell";
import { type Link, noSession } from "../shared/views";

export const status = new Cell(noSession);
export const link = new Cell<Link>({ up: false });

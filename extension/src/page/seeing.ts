import { greetParent, knowsFrame, liftPoint, showsFrame } from "./frames";
import { holds } from "./refs";
import { presence, selectAll } from "./select";
import { snapshot } from "./snapshot";

export const seeing = {
  snapshot,
  holds,
  knowsFrame,
  greetParent,
  showsFrame,
  liftPoint,
  selectAll,
  presence,
};

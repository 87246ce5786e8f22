import { snapshot } from "./snapshot";

export const seeing = { snapshot };

/** The name of the port between the offscreen document and the service worker. */
export const offscreenPort = "offscreen";

/** Holds the sandboxed frame in the offscreen document. A message with a port opens it, and one without closes it. */

let frame: HTMLIFrameElement | undefined;

navigator.serviceWorker.onmessage = ({ ports }) => {
  frame?.remove(); // which ends its process, whatever that is doing
  frame = ports.length > 0 ? openFrame([...ports]) : undefined;
};

function openFrame(ports: MessagePort[]): HTMLIFrameElement {
  const made = document.createElement("iframe");
  made.src = "/repl/frame/index.html";
  // An opaque origin has no name to address it by.
  made.addEventListener("load", () => made.contentWindow?.postMessage(null, "*", ports), { once: true });
  return document.documentElement.appendChild(made);
}

export {};

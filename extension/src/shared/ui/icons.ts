const paths = {
  microphone: "M12 3a3 3 0 0 0-3 3v5a3 3 0 0 0 6 0V6a3 3 0 0 0-3-3zM5.5 11a6.5 6.5 0 0 0 13 0M12 17.5V21",
  muted:
    "M15 10V6a3 3 0 0 0-5.5-1.6M9 9v2a3 3 0 0 0 4.5 2.6M5.5 11a6.5 6.5 0 0 0 10.5 5.1M18.5 11l-.3 2M12 17.5V21M4 4l16 16",
  sliders: "M4 7h9M17 7h3M4 17h3M11 17h9M15 5a2 2 0 1 0 0 4a2 2 0 0 0 0-4zM9 15a2 2 0 1 0 0 4a2 2 0 0 0 0-4z",
  send: "M12 19V5M6 11l6-6 6 6",
  computer: "M6 5h12a1 1 0 0 1 1 1v9H5V6a1 1 0 0 1 1-1zM3 19h18",
  cloud: "M7 18a4 4 0 0 1-.5-8a5.5 5.5 0 0 1 10.7-1A4.5 4.5 0 0 1 17 18z",
};

/** A line drawing in the colour of the text around it, hidden from screen readers. */
export function icon(name: keyof typeof paths): SVGElement {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("class", "icon");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(namespace, "path")).setAttribute("d", paths[name]);
  return svg;
}

/** Marks the page where the text is so large for the screen that rows must become columns. */

/** The usual layout is drawn for 320 px at 16 px, which is 20 rem. */
const LEAST_WIDTH_IN_REM = 18;

/** A media query would see the browser's font size, but not one that a user's style sheet sets. */
export function followTextSize(): void {
  const root = document.documentElement;
  const ruler = document.body.appendChild(document.createElement("div"));
  ruler.className = "ruler";
  new ResizeObserver(() => {
    const rem = parseFloat(getComputedStyle(root).fontSize);
    root.classList.toggle("large-text", ruler.offsetWidth < LEAST_WIDTH_IN_REM * rem);
  }).observe(ruler);
}

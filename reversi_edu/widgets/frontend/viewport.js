// Panning and zooming a drawing inside an SVG.

const MIN_ZOOM = 0.1;
const MAX_ZOOM = 2.5;
const DRAG_PIXELS = 4;

/**
 * @param {SVGElement} frame
 * @param {(view: {x: number, y: number, zoom: number}) => void} onMove
 */
export function createViewport(frame, onMove) {
  const view = { x: 0, y: 0, zoom: 1 };

  /** @param {number} right @param {number} down */
  function pan(right, down) {
    view.x += right;
    view.y += down;
    onMove(view);
  }

  /** Zooms about a point of the frame, by default its middle. @param {number} factor */
  function zoom(factor, x = frame.clientWidth / 2, y = frame.clientHeight / 2) {
    const change = Math.min(Math.max(view.zoom * factor, MIN_ZOOM), MAX_ZOOM) / view.zoom;
    view.zoom *= change;
    pan((view.x - x) * (change - 1), (view.y - y) * (change - 1));
  }

  let travelled = 0;
  frame.addEventListener("pointerdown", () => {
    travelled = 0;
  });
  frame.addEventListener("pointermove", (event) => {
    if (event.buttons !== 1) return;
    travelled += Math.abs(event.movementX) + Math.abs(event.movementY);
    // Capturing at once would take plain clicks away from the nodes.
    if (travelled > DRAG_PIXELS) frame.setPointerCapture(event.pointerId);
    pan(event.movementX, event.movementY);
  });
  frame.addEventListener("wheel", (event) => {
    if (!event.ctrlKey && !event.metaKey) return; // the plain wheel scrolls the notebook
    event.preventDefault();
    const { left, top } = frame.getBoundingClientRect();
    zoom(event.deltaY < 0 ? 1.15 : 1 / 1.15, event.clientX - left, event.clientY - top);
  });

  return {
    zoom,
    /** Follows something that has moved sideways in the drawing. @param {number} distance */
    follow: (distance) => pan(-distance * view.zoom, 0),
    /** Shows a whole drawing, as far as `leastZoom` allows, right of `margin`.
     * @param {number} width @param {number} height @param {number} margin @param {number} leastZoom */
    fit(width, height, margin, leastZoom = MIN_ZOOM) {
      const room = frame.clientWidth - margin - 12;
      view.zoom = Math.max(leastZoom, Math.min(1.15, room / width, (frame.clientHeight - 36) / height));
      view.x = margin + (room - width * view.zoom) / 2;
      view.y = 14;
      onMove(view);
    },
    /** Pans no further than it must to show this point of the drawing. @param {number} x @param {number} y */
    reveal(x, y) {
      /** @param {number} at @param {number} low @param {number} high */
      const shortfall = (at, low, high) => (at < low ? low - at : at > high ? high - at : 0);
      const right = shortfall(view.x + x * view.zoom, 110, frame.clientWidth - 50);
      pan(right, shortfall(view.y + y * view.zoom, 24, frame.clientHeight - 36));
    },
  };
}

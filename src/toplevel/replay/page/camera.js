// Pans and zooms a drawing, by dragging, the wheel and two fingers.

/* exported Camera */

/** @typedef {{ x: number, y: number, width: number, height: number }} Box */

/** A pointer that moves fewer pixels than this is clicking. */
const DRAG = 5;

class Camera {
  /**
   * @param {SVGSVGElement} window
   * @param {SVGElement} drawing
   */
  constructor(window, drawing) {
    this.window = window;
    this.drawing = drawing;
    this.x = 0;
    this.y = 0;
    this.scale = 1;
    /** @type {Map<number, PointerEvent>} The latest event of each pointer that is down. */
    this.pointers = new Map();

    window.addEventListener("pointerdown", (event) => this.pointers.set(event.pointerId, event));
    window.addEventListener("pointermove", (event) => this.drag(event));
    /** @param {PointerEvent} event */
    const release = (event) => this.pointers.delete(event.pointerId);
    window.addEventListener("pointerup", release);
    window.addEventListener("pointercancel", release);
    window.addEventListener("pointerleave", release);
    window.addEventListener("wheel", (event) => this.turn(event), { passive: false });
  }

  /** The scale at which the drawing's text is as large as the page's small text. */
  get natural() {
    return parseFloat(getComputedStyle(document.documentElement).fontSize) / 15;
  }

  /** @param {PointerEvent} event */
  drag(event) {
    const last = this.pointers.get(event.pointerId);
    if (!last) {
      return;
    }
    const [dx, dy] = [event.clientX - last.clientX, event.clientY - last.clientY];
    if (!this.window.hasPointerCapture(event.pointerId) && Math.hypot(dx, dy) < DRAG) {
      return;
    }
    // The click that ends a drag then misses whatever is under the pointer.
    this.window.setPointerCapture(event.pointerId);
    this.pointers.set(event.pointerId, event);
    const other = [...this.pointers.values()].find((it) => it !== event);
    if (other) {
      const reach = (/** @type {PointerEvent} */ it) =>
        Math.hypot(it.clientX - other.clientX, it.clientY - other.clientY) || 1;
      this.zoom(reach(event) / reach(last), other);
    } else {
      this.move(this.x + dx, this.y + dy);
    }
  }

  /** @param {WheelEvent} event */
  turn(event) {
    // Where the page itself scrolls, the bare wheel is left to do that.
    if (event.ctrlKey || document.documentElement.scrollHeight <= innerHeight) {
      event.preventDefault();
      this.zoom(Math.exp(-Math.max(-100, Math.min(event.deltaY, 100)) / 400), event);
    }
  }

  /**
   * @param {number} factor
   * @param {{ clientX: number, clientY: number }} [about] The point that stays, or the middle.
   */
  zoom(factor, about) {
    const { left, top, width, height } = this.window.getBoundingClientRect();
    const [x, y] = about ? [about.clientX - left, about.clientY - top] : [width / 2, height / 2];
    const scale = Math.max(0.001, Math.min(this.scale * factor, 4 * this.natural));
    const change = scale / this.scale;
    this.scale = scale;
    this.move(x - (x - this.x) * change, y - (y - this.y) * change);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  move(x, y) {
    [this.x, this.y] = [x, y];
    this.drawing.setAttribute("transform", `translate(${x} ${y}) scale(${this.scale})`);
    this.window.classList.toggle("distant", this.scale < 0.5);
  }

  /**
   * The scale at which all of a box would show.
   * @param {Box} box
   */
  scaleToFit({ width, height }) {
    const { clientWidth, clientHeight } = this.window;
    return Math.max(0.001, Math.min((clientWidth - 20) / width, (clientHeight - 20) / height));
  }

  /**
   * Centres a box, or shows its top if it is too tall.
   * @param {Box} box
   * @param {number} scale
   */
  frame({ x, y, width, height }, scale) {
    const { clientWidth, clientHeight } = this.window;
    this.scale = scale;
    const above = Math.max(10, (clientHeight - height * scale) / 2);
    this.move(clientWidth / 2 - (x + width / 2) * scale, above - y * scale);
  }

  /**
   * Brings a box into view, with some room above and below. It does not move if it need not.
   * @param {Box} box
   * @param {number} room
   */
  follow({ x, y, width, height }, room) {
    const { window: { clientWidth, clientHeight }, scale } = this;
    const spare = Math.max(0, Math.min(room * scale, (clientHeight - height * scale) / 2));
    const isAside = this.x + x * scale < 0 || this.x + (x + width) * scale > clientWidth;
    const lowest = clientHeight - spare - (y + height) * scale;
    const highest = Math.min(spare - y * scale, 10);
    this.move(
      isAside ? clientWidth / 2 - (x + width / 2) * scale : this.x,
      Math.max(highest, Math.min(this.y, lowest)),
    );
  }
}

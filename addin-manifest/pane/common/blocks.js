import { element } from "./dom.js";

/** A long scrolling view that holds only the blocks near what is visible, so that its length costs almost nothing. */
export class Blocks {
  #render;
  #scroller;
  #watcher;
  #resizes;
  #position;
  /** @type {Map<Element, number>} */
  #indexes;

  /**
   * @param {HTMLElement} scroller
   * @param {number[]} heights A guess for each block, in pixels.
   * @param {(index: number) => Node[]} render
   * @param {ScrollPosition} position Kept up to date, and gone back to whenever the view is shown.
   */
  constructor(scroller, heights, render, position) {
    this.#position = position;
    this.#render = render;
    this.#scroller = scroller;
    scroller.style.overflowAnchor = "none";
    this.blocks = heights.map((height) => {
      const block = element("div", { role: "none" });
      block.style.height = `${height}px`;
      return block;
    });
    this.#indexes = new Map(this.blocks.map((block, index) => [block, index]));
    this.#watcher = new IntersectionObserver((seen) => this.#holdingStill(() => this.#update(seen)), {
      root: scroller,
      rootMargin: "500px",
    });
    scroller.replaceChildren();
    for (const block of this.blocks) {
      scroller.append(block);
      this.#watcher.observe(block);
    }
    if (heights.length) this.filled(0);
    scroller.onscroll = () => this.#notePosition();
    let hidden = true;
    this.#resizes = new ResizeObserver(() => {
      if (hidden && scroller.clientHeight) this.#goBack();
      hidden = !scroller.clientHeight;
    });
    this.#resizes.observe(scroller);
  }

  /** @param {number} index */
  filled(index) {
    const block = this.blocks[index];
    if (!block.firstChild) {
      block.append(...this.#render(index));
      block.style.height = "";
    }
    return block;
  }

  close() {
    this.#watcher.disconnect();
    this.#resizes.disconnect();
  }

  /** @param {Element} target Inside a block. @param {ScrollLogicalPosition} where */
  scrollTo(target, where) {
    target.scrollIntoView({ block: where });
    this.#notePosition();
  }

  /** The first block in view that has been filled. */
  #anchor() {
    const view = this.#scroller.getBoundingClientRect();
    return [...this.#scroller.querySelectorAll(":scope > :not(:empty)")].find((block) => {
      const { top, bottom } = block.getBoundingClientRect();
      return bottom > view.top && top < view.bottom;
    });
  }

  /** @param {Element} block */
  #topOf(block) {
    return block.getBoundingClientRect().top - this.#scroller.getBoundingClientRect().top;
  }

  #notePosition() {
    const anchor = this.#anchor();
    if (anchor) Object.assign(this.#position, { block: this.#indexes.get(anchor), top: this.#topOf(anchor) });
  }

  #goBack() {
    const { block, top = 0 } = this.#position;
    if (block === undefined || block >= this.blocks.length) return;
    // With its neighbours at their true height, there is room to scroll as far as before.
    for (const near of [block - 1, block + 1]) if (this.blocks[near]) this.filled(near);
    const moved = this.#topOf(this.filled(block)) - top;
    this.#scroller.scrollTop += moved;
  }

  /**
   * A block seldom turns out as high as was guessed, and what is being read must not move when it does not.
   * @param {() => void} change
   */
  #holdingStill(change) {
    const anchor = this.#anchor();
    const top = () => anchor?.getBoundingClientRect().top ?? 0;
    const before = top();
    change();
    if (top() !== before) this.#scroller.scrollTop += top() - before;
    this.#notePosition();
  }

  /** @param {IntersectionObserverEntry[]} seen */
  #update(seen) {
    for (const { target, isIntersecting, boundingClientRect: box } of seen) {
      const index = this.#indexes.get(target) ?? 0;
      if (isIntersecting) {
        this.filled(index);
      } else if (box.height && target.firstChild && !target.querySelector(".current, :focus")) {
        this.blocks[index].style.height = `${target.getBoundingClientRect().height}px`;
        target.replaceChildren();
      }
    }
  }
}

// The window on a picture: it zooms, pans, follows the current node, and saves what it shows.

const READABLE = 11 / 12; // the scale at which a picture's smallest text is 11 px

class Stage {
  static zoom = null; // what the reader chose, as a multiple of the scale that fits

  constructor(name) {
    const element = this.element = make("div", "stage");
    Object.assign(element, {tabIndex: 0, role: "region", ariaLabel: name});
    element.onpointerdown = event => event.pointerType === "mouse" && element.setPointerCapture(event.pointerId);
    element.onpointermove = event => {
      if (element.hasPointerCapture(event.pointerId) && event.pointerType === "mouse") {
        element.scrollBy(-event.movementX, -event.movementY);
      }
    };
    element.onwheel = event => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      zoomBy(event.deltaY < 0 ? 1.1 : 1 / 1.1);
    };
  }

  show(picture) {
    const {scrollLeft, scrollTop} = this.element;
    this.element.replaceChildren(this.picture = picture);
    this.resize();
    this.element.scrollTo(scrollLeft, scrollTop);
    const node = picture.querySelector(".current");
    if (node) keepInView(this.element, node);
  }

  resize() {
    const {width, height} = this.picture.viewBox.baseVal, {offsetWidth, offsetHeight} = this.element;
    const most = document.body.matches(".lecture") ? 12 : this.picture.ariaLabel === words.board ? 3 : 1.5;
    const fit = Math.min(most, (offsetWidth - 2) / width, (offsetHeight - 2) / height);
    const scale = Stage.zoom ? fit * Stage.zoom : Math.max(fit, READABLE + .001);
    this.zoom = scale / fit;
    this.picture.setAttribute("width", width * scale);
    this.picture.setAttribute("height", height * scale);
  }

  // With its own styles and markers, so that it looks the same on a slide.
  save(name) {
    const copy = this.picture.cloneNode(true);
    copy.prepend(shape(null, "style", {}, byId("picture-style").textContent), ...byId("markers").cloneNode(true).children);
    const originals = this.picture.querySelectorAll("text");
    copy.querySelectorAll("text").forEach((it, n) => it.setAttribute("text-anchor", getComputedStyle(originals[n]).textAnchor));
    const text = new XMLSerializer().serializeToString(copy).replace(/var\(--\w+, (#\w+)\)/g, "$1");
    const href = URL.createObjectURL(new Blob([text], {type: "image/svg+xml"}));
    Object.assign(make("a", ""), {href, download: `${name}.svg`}).click();
  }
}

// Unlike scrollIntoView, it leaves the page where it is.
function keepInView(pane, part, isSideways = true) {
  const outer = pane.getBoundingClientRect(), inner = part.getBoundingClientRect();
  const off = (low, high) => inner[low] >= outer[low] && inner[high] <= outer[high] - 16 ? 0
    : (inner[low] + inner[high] - outer[low] - outer[high]) / 2;
  pane.scrollBy(isSideways ? off("left", "right") : 0, off("top", "bottom"));
}

import { element, withAttributes } from "../dom.js";
import { fetchFile } from "../site.js";
import { tr } from "../strings.js";

/** The pictures of one page. Each is fetched again and again until it has come whole. */
export class Pictures {
  /** @param {() => void} arrived */
  constructor(arrived) {
    this.arrived = arrived;
    /** How many are still on their way. */
    this.awaited = 0;
    this.wanted = true;
    /** @type {string[]} */
    this.held = [];
  }

  /**
   * A notice, which the picture replaces.
   * @param {string} url
   * @param {string} description
   */
  add(url, description) {
    const standIn = element("p", "well note picture-due", tr("study.picture_due"));
    this.awaited++;
    fetchFile(url, () => this.wanted).then((file) => {
      if (!file || !this.wanted) return;
      const src = URL.createObjectURL(file);
      this.held.push(src);
      standIn.replaceWith(withAttributes(element("img", ""), { src, alt: description }));
      this.awaited--;
      this.arrived();
    });
    return standIn;
  }

  close() {
    this.wanted = false;
    for (const src of this.held) URL.revokeObjectURL(src);
  }
}

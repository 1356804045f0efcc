// The coach's review of a game, and the page of it that can be saved and printed.

import { element, withAttributes } from "../dom.js";
import { wording } from "../fields.js";

/**
 * @typedef {object} Review
 * @property {string} chart An SVG file.
 * @property {string} chart_title
 * @property {string} chart_words
 * @property {string} handout An HTML file.
 */

/** @param {string} item One of several lines starts with its heading. */
function debriefItem(item) {
  const lines = item.split("\n");
  return lines.map((line, index) => wording(index === 0 && lines.length > 1 ? "h3" : "p", "debrief", line));
}

/**
 * As an image, the chart can run no script.
 * @param {Review} review
 */
function chartFigure(review) {
  const src = URL.createObjectURL(new Blob([review.chart], { type: "image/svg+xml" }));
  return element("figure", "review-chart", wording("figcaption", "note", review.chart_title),
    withAttributes(element("img", ""), { src, alt: review.chart_words }));
}

/** @param {{debrief: string[], review: Review | null}} result */
export function reviewParts({ debrief, review }) {
  return debrief.flatMap((item, index) => [...debriefItem(item), ...(index === 0 && review ? [chartFigure(review)] : [])]);
}

/** @param {Review} review */
export function saveHandout(review) {
  const href = URL.createObjectURL(new Blob([review.handout], { type: "text/html" }));
  withAttributes(element("a", ""), { href, download: "trails-review.html" }).click();
  // The download reads it after this returns.
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

import { Buffer } from "node:buffer";

/** Makes a file whose content is what its name starts with: empty, small, large or mislabelled. */
export function sample(/** @type {string} */ name) {
  const picture =
    "iVBORw0KGgoAAAANSUhEUgAAAEAAAAAwCAIAAAAuKetIAAAAQ0lEQVR42u3PQQkAAAgEsOtkJzvZ1gp+hcEKLNXzWgQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQErhbRvljTIeteuQAAAABJRU5ErkJggg==";
  const text = "Notes from Tuesday, to be sorted out later\n";
  const ending = /\.(png|jpe?g|gif|webp)$/.exec(name)?.[1].replace("jpg", "jpeg");
  const start = Boolean(ending) === name.startsWith("mislabelled") ? Buffer.from(text) : Buffer.from(picture, "base64");
  const padding = Buffer.from(name.startsWith("large") ? text.repeat((20 << 20) / text.length) : "");
  const buffer = Buffer.concat(name.startsWith("empty") ? [] : [start, padding]);
  return { name, mimeType: ending ? `image/${ending}` : name.endsWith(".txt") ? "text/plain" : "", buffer };
}

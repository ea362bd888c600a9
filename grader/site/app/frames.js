// The grader's own pages, in frames. The editor takes the place of their listing of the code.
import { byId, make, say } from "./page.js";

const STYLE = "header, #advice, #code, #remark { display: none !important; } main { padding: 0 12px; }";

// This runs inside the frame.
function report() {
  const code = document.getElementById("code");
  if (!code) return;
  const lines = [...code.querySelectorAll("li")];
  const tell = () => {
    const ran = lines.flatMap((it, line) => (it.matches(".ran") ? [line] : []));
    const acting = lines.findIndex((it) => it.matches(".acting"));
    parent.postMessage([ran, acting, document.getElementById("variables")?.textContent], "*");
  };
  new MutationObserver(tell).observe(code, { subtree: true, attributes: true });
}

/** @param {string} panel @param {string} page @param {string} code @param {import("./editor.js").Editor} editor */
export function showPage(panel, page, code, editor) {
  const srcdoc = page.replace("</head>", `<style>${STYLE}</style></head>`).replace("</body>", `<script>(${report})()</script></body>`);
  const frame = make("iframe", { title: say("replay"), sandbox: "allow-scripts allow-downloads", srcdoc });
  byId(panel).querySelector("iframe")?.remove();
  byId(panel).append(frame);
  addEventListener("message", ({ source, data }) => {
    // Once the code has been changed, its lines are no longer those of the replay.
    if (source && source === frame.contentWindow && editor.code === code) editor.showStep(data[0], data[1], data[2]);
  });
}

// Turns each `{answer}` into a box that says whether a student's number is right.

import { html, set } from "./kit/dom.js";
import { judge } from "./kit/reading.js";

const REPLIES = {
  right: "맞았다.",
  rough: "가깝다. 자릿수를 더 적어 보자.",
  wrong: "아직 아니다. 다시 세어 보자.",
  unreadable:
    "수로 읽지 못했다. 정수나 소수, 분수(a/b), 백분율(%)로 수 하나만 적어 보자.",
};

/** @param {HTMLElement} root */
function activate(root) {
  const { value, printed = "", tolerance, unit = "" } = root.dataset;
  const key = { value: Number(value), printed, tolerance: Number(tolerance), unit };
  // No `inputmode`: a phone's number pad has no slash, minus or 억.
  const input = html("input", {
    type: "text",
    autocomplete: "off",
    enterkeyhint: "done",
  });
  const reply = html("p", { class: "answer-reply generated", role: "status" });
  const form = html(
    "form",
    {},
    html(
      "label",
      {},
      html("span", { class: "answer-label" }, ...root.childNodes),
      input,
      html("span", { class: "answer-unit generated" }, unit),
    ),
    html("button", { type: "submit", class: "generated" }, "확인"),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const verdict = judge(input.value, key);
    root.dataset.verdict = verdict;
    set(input, { "aria-invalid": String(verdict === "unreadable") });
    reply.textContent = REPLIES[verdict];
  });
  input.addEventListener("input", () => {
    delete root.dataset.verdict; // the reply was about another number
    input.removeAttribute("aria-invalid");
    reply.textContent = "";
  });
  root.append(form, reply);
  root.hidden = false;
}

for (const root of document.querySelectorAll("div.answer[data-value]")) {
  activate(/** @type {HTMLElement} */ (root));
}

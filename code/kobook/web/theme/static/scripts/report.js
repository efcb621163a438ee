// Reporting a mistake: a text with the page and the selected sentence filled in.
(() => {
  const link = document.getElementById("report-mistake");
  const article = document.querySelector("article");
  if (!link || !article) return;
  const { newIssue, page, edition } = link.dataset;
  const LONGEST = 500; // characters of a quotation, so that it fits in an address
  const [START, END] = ["\ue000", "\ue001"];
  const offer = kobookElement(
    "button",
    { className: "button report-offer generated", hidden: true },
    "틀린 곳 알리기",
  );
  /** @type {Range | null} */
  let selected = null;

  /** @param {Node} node */
  const elementOf = (node) => (node instanceof Element ? node : node.parentElement);

  /** With each formula as its TeX, and the selection's ends marked. */
  function textOf(/** @type {Node} */ node, /** @type {Range} */ range) {
    /** @type {string} */
    let text;
    if (node instanceof Text) {
      const from = node === range.startContainer ? range.startOffset : 0;
      const to = node === range.endContainer ? range.endOffset : node.length;
      const { data } = node;
      if (!range.intersectsNode(node) || from === to) return data;
      return data.slice(0, from) + START + data.slice(from, to) + END + data.slice(to);
    }
    if (!(node instanceof Element) || node.matches(".headerlink, button, script"))
      return "";
    if (node.matches(".katex")) {
      text = `$${node.querySelector("annotation")?.textContent?.trim()}$`;
      return range.intersectsNode(node) ? START + text + END : text;
    }
    text = [...node.childNodes].map((child) => textOf(child, range)).join("");
    return node.matches("td, th") ? `${text} ` : text;
  }

  /** The whole sentences that a selection touches. @param {Range} range */
  function sentences(range) {
    const block = elementOf(range.commonAncestorContainer)?.closest(
      "p, tr, li, dt, h1, h2, h3, div, section, article, body",
    );
    return (block ? textOf(block, range) : "")
      .split(/(?<=[가-힣)\]」][\ue000\ue001]*[.?!]\ue001?)\s+/)
      .filter((sentence) => /[^\s\ue000]\ue001|\ue000[^\s\ue001]/.test(sentence))
      .join(" ")
      .replace(/[\ue000\ue001]/g, "")
      .replace(/\s+/g, " ")
      .trim()
      .slice(0, LONGEST);
  }

  function draft() {
    const section =
      selected && elementOf(selected.startContainer)?.closest("section[id], .exercise");
    // A file:// address would tell of the reader's own folders.
    const address =
      location.protocol === "file:" ? page : location.origin + location.pathname;
    return [
      `쪽: ${document.title}`,
      `주소: ${address}${section ? `#${section.id}` : ""}`,
      ...(edition ? [`판: ${edition}`] : []),
      `문장: ${selected ? sentences(selected) : ""}`,
      "",
      "틀린 점: ",
    ].join("\n");
  }

  function open() {
    const text = kobookElement("textarea", {
      value: draft(),
      rows: 9,
      ariaLabel: "알릴 글",
    });
    const copy = kobookElement(
      "button",
      { className: "button", ariaLive: "polite" },
      "복사",
    );
    const close = kobookElement("button", { className: "button" }, "닫기");
    const send = kobookElement(
      "a",
      { className: "button primary", target: "_blank", rel: "noopener" },
      "GitHub에 올리기",
    );
    const address = () => {
      const fields = { title: `틀린 곳: ${document.title}`, body: text.value };
      send.href = `${newIssue}?${new URLSearchParams(fields)}`;
    };
    const advice = newIssue
      ? "무엇이 틀렸는지 끝에 적어서 올려 주기 바란다."
      : "무엇이 틀렸는지 끝에 적고, 복사해서 이 책을 건네준 사람에게 보내 주기 바란다.";
    const heading = kobookElement("h2", { textContent: "틀린 곳 알리기" });
    const buttons = kobookElement("div", {}, newIssue ? send : "", copy, close);
    const dialog = kobookElement("dialog", {
      className: "report generated",
      ariaLabel: "틀린 곳 알리기",
    });
    const hint = kobookElement("p", { textContent: advice });
    dialog.append(heading, hint, text, buttons);
    address();
    text.addEventListener("input", address);
    copy.addEventListener("click", async () => {
      copy.textContent = await kobookCopy(text.value, () => text.select());
    });
    close.addEventListener("click", () => dialog.close());
    dialog.addEventListener("close", () => dialog.remove());
    document.body.append(dialog);
    dialog.showModal();
  }

  // A tap on the button may clear the selection before its click arrives.
  let pressed = false;
  document.addEventListener("pointerdown", ({ target }) => {
    pressed = target === offer || target === link;
  });
  document.addEventListener("selectionchange", () => {
    if (pressed) return;
    const selection = getSelection();
    const range = selection?.rangeCount ? selection.getRangeAt(0) : null;
    const isText = range && !range.collapsed && article.contains(range.startContainer);
    selected = isText ? range.cloneRange() : null;
    offer.hidden = !selected;
  });
  for (const opener of [link, offer]) {
    opener.addEventListener("click", (event) => {
      event.preventDefault();
      open();
      [pressed, selected, offer.hidden] = [false, null, true];
    });
  }
  document.body.append(offer);
})();

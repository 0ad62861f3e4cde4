extension PageSource {
  /// The part of the page's script that draws the list and the step, and takes the input.
  static let viewScript: String = #"""
    // Draws the model. Users' text reaches the page only as text nodes.

    const rowHeight = 24;
    const partsAtOnce = 100;
    const byId = (id) => document.getElementById(id);
    const failing = steps.flatMap((step, index) => (troubleOf(step) ? [index] : []));
    let shown = steps.map((_, index) => index);
    let selected = 0;
    let blamed = null;

    function element(tag, className, ...children) {
      const node = document.createElement(tag);
      node.className = className;
      node.append(...children);
      return node;
    }

    function duration(nanoseconds) {
      if (nanoseconds < 1e3) return `${nanoseconds} ns`;
      return nanoseconds < 1e6 ? `${(nanoseconds / 1e3).toFixed(1)} µs` : `${(nanoseconds / 1e6).toFixed(1)} ms`;
    }

    const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

    function drawList() {
      const list = byId("list");
      byId("rows").style.height = `${shown.length * rowHeight}px`;
      const first = Math.max(0, Math.floor(list.scrollTop / rowHeight) - 10);
      const visible = shown.slice(first, first + Math.ceil(list.clientHeight / rowHeight) + 20);
      byId("rows").replaceChildren(...visible.map((index, offset) => {
        const step = steps[index];
        const trouble = troubleOf(step);
        const row = element("div", `row ${trouble ?? ""}`,
          element("span", "faint", `#${step.number}`),
          element("span", "label", (trouble ? `${marks[trouble].sign} ` : "") + step.label),
          element("span", "faint", step.time.slice(0, 8)));
        row.style.top = `${(first + offset) * rowHeight}px`;
        row.setAttribute("role", "option");
        row.setAttribute("aria-selected", index === selected);
        row.onclick = () => select(index);
        return row;
      }));
    }

    function changeRow([path, text]) {
      const pieces = text.split(/\x1b\[(\d+)m/);
      const spans = pieces.flatMap((piece, i) => (i % 2 ? [] : [element("span", `color${pieces[i - 1] ?? 0}`, piece)]));
      return element("div", "change", element("b", "", path), ": ", ...spans);
    }

    // Adds the first items, and a button for the rest.
    function appendSome(parent, items, draw) {
      parent.append(...items.slice(0, partsAtOnce).flatMap(draw));
      if (items.length <= partsAtOnce) return;
      const more = element("button", "", `${(items.length - partsAtOnce).toLocaleString("en")} more`);
      more.onclick = () => {
        more.remove();
        appendSome(parent, items.slice(partsAtOnce), draw);
      };
      parent.append(more);
    }

    function failureBox({ kind, summary, cause }) {
      const box = element("div", `notice ${kind}`, `${marks[kind].sign} ${summary}`);
      if (!cause?.words) return box;
      if (cause.earlier === undefined) {
        box.append(element("div", "cause", cause.words));
        return box;
      }
      const isOnPage = indexOfStep(cause.earlier) > 0;
      const link = element(isOnPage ? "a" : "span", "code", `#${cause.earlier} ${cause.call}`);
      if (isOnPage) link.href = `#${cause.earlier}`;
      box.append(element("div", "cause", element("b", "", "Cause: "), link, element("div", "", cause.words)));
      return box;
    }

    function drawStep() {
      const [step, panel] = [steps[selected], byId("step")];
      const facts = selected === 0 ? [] : [`line ${step.line}`, step.time, step.nanoseconds && `${duration(step.nanoseconds)} in the reducer`];
      const changes = element("div", "");
      panel.replaceChildren(
        element("h2", "code", `#${step.number} ${step.label}`),
        element("p", "faint", facts.filter(Boolean).join(" · ")),
        ...step.failures.map(failureBox),
        changes);
      appendSome(changes, step.changes, changeRow);
      if (step.doubt) changes.append(element("div", "change faint", step.doubt));
      else if (selected > 0 && step.changes.length === 0 && troubleOf(step) !== "halt") changes.append(element("div", "change faint", "no change"));
      if (!step.divergence) return;
      panel.append(element("div", "notice divergence", `${marks.divergence.sign} the checkpoint on line ${step.divergence.checkpointLine} differs (replayed → recorded)`));
      appendSome(panel, step.divergence.changes, changeRow);
    }

    function reveal() {
      const [list, top] = [byId("list"), shown.indexOf(selected) * rowHeight];
      const isNear = top >= list.scrollTop - 2 * rowHeight && top <= list.scrollTop + list.clientHeight + rowHeight;
      const nearest = Math.min(top, Math.max(list.scrollTop, top + rowHeight - list.clientHeight));
      drawList();
      list.scrollTop = isNear ? nearest : top - list.clientHeight / 2;
      drawList();
    }

    function select(index) {
      if (steps[index] === undefined) return;
      selected = index;
      history.replaceState(null, "", `#${steps[index].number}`);
      reveal();
      drawTimeline();
      drawStep();
      drawTree();
    }

    function applyFilters() {
      const [words, name] = [byId("filter").value.trim().toLowerCase(), byId("action-filter").value];
      const textOf = (step) => (step.text ??= [step.label, step.time, ...step.failures.map(({ summary }) => summary), ...step.changes.flat()].join("\n").replace(/\x1b\[\d+m/g, "").toLowerCase());
      shown = [...steps.keys()].filter((index) => (!blamed || blamed.has(index))
        && (!name || steps[index].name === name) && (!words || textOf(steps[index]).includes(words)));
      const count = shown.length - (shown[0] === 0 ? 1 : 0);
      byId("count").textContent = (count < steps.length - 1 ? `${count.toLocaleString("en")} of ` : "") + counted(steps.length - 1, "action");
      byId("blame").hidden = !blamed;
      reveal();
    }

    function blame(place, path) {
      blamed = place && stepsChanging(place, selected);
      byId("blame").textContent = place ? `changed ${path} ✕` : "";
      byId("filter").value = byId("action-filter").value = "";
      applyFilters();
    }

    const selectNextViolation = () => select(failing.find((index) => index > selected) ?? failing[0]);
    const linkedIndex = () => (/^#\d+$/.test(location.hash) ? indexOfStep(Number(location.hash.slice(1))) : -1);

    function handleKey(event) {
      if (event.ctrlKey || event.metaKey || event.altKey || event.target === byId("action-filter")) return;
      const next = () => select(shown.find((index) => index > selected));
      const previous = () => select(shown.findLast((index) => index < selected));
      const anywhere = { ArrowDown: next, ArrowUp: previous, Escape: () => (blame(null), event.target.blur()) };
      const outsideFilter = {
        ArrowRight: next, ArrowLeft: previous, Home: () => select(shown[0]), End: () => select(shown.at(-1)),
        v: selectNextViolation, "/": () => byId("filter").focus(),
      };
      const action = anywhere[event.key] ?? (event.target === byId("filter") ? undefined : outsideFilter[event.key]);
      if (!action) return;
      event.preventDefault();
      action();
    }

    document.title = `${about.title} · Refold`;
    byId("title").textContent = about.title;
    byId("summary").textContent = [about.feature, counted(steps.length - 1, "action"), failing.length ? counted(failing.length, "failing step") : "no violations"].join(" · ");
    byId("caveats").append(...(about.caveats ?? []).map(({ message }) => element("div", "notice caveat", `! ${message}`)));
    byId("next-violation").hidden = failing.length === 0;
    byId("next-violation").onclick = selectNextViolation;
    for (const name of [...new Set(steps.slice(1).map((step) => step.name))].sort()) byId("action-filter").append(new Option(name, name));
    byId("filter").oninput = byId("action-filter").onchange = applyFilters;
    byId("blame").onclick = () => blame(null);
    byId("list").onscroll = drawList;
    byId("timeline").onclick = (event) => select(Math.floor((event.offsetX / event.target.clientWidth) * steps.length));
    addEventListener("keydown", handleKey);
    addEventListener("resize", () => (drawList(), drawTimeline(), drawMarks()));
    addEventListener("hashchange", () => select(linkedIndex()));
    matchMedia("(prefers-color-scheme: dark)").onchange = drawTimeline;
    attachCauses();
    drawMarks();
    applyFilters();
    select(steps[linkedIndex()] ? linkedIndex() : (failing[0] ?? Math.min(1, steps.length - 1)));

    """#
}

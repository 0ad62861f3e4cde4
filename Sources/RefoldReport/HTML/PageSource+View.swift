extension PageSource {
  /// The half of the page's script that draws.
  static let viewScript: String = #"""
    // Draws the model. Users' text reaches the page only as text nodes.

    const rowHeight = 24;
    const partsAtOnce = 100;
    const byId = (id) => document.getElementById(id);
    const failing = steps.flatMap((step, index) => (isFailing(step) ? [index] : []));
    const openness = new Map();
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
        const row = element("div", isFailing(step) ? "row failing" : "row",
          element("span", "faint", `#${step.number}`),
          element("span", "label", (isFailing(step) ? "✗ " : "") + step.label),
          element("span", "faint", step.time.slice(0, 8)));
        row.style.top = `${(first + offset) * rowHeight}px`;
        row.setAttribute("role", "option");
        row.setAttribute("aria-selected", index === selected);
        row.onclick = () => select(index);
        return row;
      }));
    }

    // A bar is the slowest action under it, on a logarithmic scale.
    function drawTimeline() {
      const canvas = byId("timeline");
      const [width, height] = [canvas.clientWidth, canvas.clientHeight];
      [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
      const context = canvas.getContext("2d");
      context.scale(devicePixelRatio, devicePixelRatio);
      const color = (name) => getComputedStyle(canvas).getPropertyValue(name);
      const count = Math.max(1, Math.min(steps.length, Math.floor(width / 2)));
      const barOf = (index) => Math.floor((index * count) / steps.length);
      const bars = new Array(count).fill(0);
      steps.forEach((step, index) => (bars[barOf(index)] = Math.max(bars[barOf(index)], step.nanoseconds)));
      const [slowest, pitch] = [Math.max(100, ...bars), width / count];
      const fill = (bar, top, size) => context.fillRect(bar * pitch, top, Math.max(2, pitch - 1), size);
      context.fillStyle = color("--selected");
      fill(barOf(selected), 0, height);
      context.fillStyle = color("--bar");
      bars.forEach((nanoseconds, bar) => {
        const size = nanoseconds && Math.max(2, (Math.log(nanoseconds / 10) / Math.log(slowest / 10)) * (height - 22));
        fill(bar, height - size, size);
      });
      context.fillStyle = color("--red");
      for (const bar of new Set(failing.map(barOf))) context.fillRect(bar * pitch - (pitch < 6 ? 2 : 0), 0, Math.max(6, pitch - 1), 8);
      context.fillStyle = color("--accent");
      context.fillRect((barOf(selected) + 0.5) * pitch - 1, 8, 2, height);
      context.fillStyle = color("--faint");
      context.font = "11px system-ui, sans-serif";
      context.fillText(`reducer time, up to ${duration(Math.max(...bars))} (log scale)`, 16, 20);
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

    function drawStep() {
      const [step, panel] = [steps[selected], byId("step")];
      const facts = selected === 0 ? [] : [`line ${step.line}`, step.time, `${duration(step.nanoseconds)} in the reducer`];
      const changes = element("div", "");
      panel.replaceChildren(
        element("h2", "code", `#${step.number} ${step.label}`),
        element("p", "faint", facts.filter(Boolean).join(" · ")),
        ...step.violations.map((violation) => element("div", "violation", `✗ ${violation}`)),
        changes);
      appendSome(changes, step.changes, changeRow);
      if (selected > 0 && step.changes.length === 0) changes.append(element("div", "change faint", "no change"));
      if (!step.divergence) return;
      panel.append(element("div", "violation", `✗ the checkpoint on line ${step.divergence.checkpointLine} differs (replayed → recorded)`));
      appendSome(panel, step.divergence.changes, changeRow);
    }

    function placeText(place) {
      const parts = place.slice(1).filter((key) => key !== "$value");
      return parts.map((key, i) => (typeof key === "number" ? `[${key}]` : (i ? "." : "") + key)).join("") || "state";
    }

    function preview(value, depth) {
      if (typeof value === "string") return value === "null" ? "nil" : value;
      if (Array.isArray(value)) return counted(value.length, "element");
      const members = depth > 0 ? [...value].slice(0, 4).map(([key, part]) => `${key}: ${preview(part, depth - 1)}`) : [];
      return `{${members.concat(value.size > members.length ? "…" : []).join(", ")}}`;
    }

    function fieldRows(key, value, place, touched) {
      const id = JSON.stringify(place);
      const parts = typeof value === "string" ? [] : [...value.entries()];
      const relevant = touched.filter((path) => overlaps(path, place));
      const isOpen = parts.length > 0 && (openness.get(id) ?? (relevant.some((path) => path.length > place.length) || (place.length < 3 && parts.length <= 8)));
      const brief = isOpen && value instanceof Map ? "" : preview(value, 1);
      const twist = element("button", "twist", parts.length === 0 ? "" : isOpen ? "▾" : "▸");
      twist.disabled = parts.length === 0;
      twist.onclick = () => {
        openness.set(id, !isOpen);
        drawTree();
      };
      const name = element("button", "key", typeof key === "number" ? `[${key}]` : key);
      name.onclick = () => blame(place);
      const isChanged = relevant.some((path) => !isOpen || path.length <= place.length);
      const row = element("div", isChanged ? "field changed" : "field", twist, name, element("span", typeof value === "string" ? "" : "faint brief", `: ${brief}`));
      if (!isOpen) return [row];
      const children = element("div", "children");
      appendSome(children, parts, ([part, content]) => fieldRows(part, content, [...place, part], relevant));
      return [row, children];
    }

    function drawTree() {
      const [root, tree] = [stateAfter(selected), byId("tree")];
      const operations = selected === 0 ? [] : operationsOf(steps[selected]);
      const touched = operations.filter(({ op }) => op !== "move" && op !== "remove").map(({ path }) => path);
      const state = root.get("state");
      const fields = state instanceof Map ? [...state].map(([key, value]) => [key, value, ["state", key]]) : [["state", state, ["state"]]];
      const properties = [...root.get("properties")].map(([key, value]) => [key, value, ["properties", key]]);
      tree.replaceChildren();
      appendSome(tree, [...fields, ...properties], (field) => fieldRows(...field, touched));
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
      const textOf = (step) => (step.text ??= [step.label, step.time, ...step.violations, ...step.changes.flat()].join("\n").replace(/\x1b\[\d+m/g, "").toLowerCase());
      shown = [...steps.keys()].filter((index) => (!blamed || blamed.has(index))
        && (!name || steps[index].name === name) && (!words || textOf(steps[index]).includes(words)));
      const count = shown.length - (shown[0] === 0 ? 1 : 0);
      byId("count").textContent = (count < steps.length - 1 ? `${count.toLocaleString("en")} of ` : "") + counted(steps.length - 1, "action");
      byId("blame").hidden = !blamed;
      reveal();
    }

    function blame(place) {
      blamed = place && stepsChanging(place, selected);
      byId("blame").textContent = place ? `changed ${placeText(place)} ✕` : "";
      byId("filter").value = byId("action-filter").value = "";
      applyFilters();
    }

    const selectNextViolation = () => select(failing.find((index) => index > selected) ?? failing[0]);
    const linkedIndex = () => (/^#\d+$/.test(location.hash) ? Number(location.hash.slice(1)) - steps[0].number : -1);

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
    byId("caveats").append(...(about.caveats ?? []).map(({ message }) => element("div", "violation", `! ${message}`)));
    byId("next-violation").hidden = failing.length === 0;
    byId("next-violation").onclick = selectNextViolation;
    for (const name of [...new Set(steps.slice(1).map((step) => step.name))].sort()) byId("action-filter").append(new Option(name, name));
    byId("filter").oninput = byId("action-filter").onchange = applyFilters;
    byId("blame").onclick = () => blame(null);
    byId("list").onscroll = drawList;
    byId("timeline").onclick = (event) => {
      const [width, count] = [event.target.clientWidth, steps.length];
      const near = failing.find((index) => Math.abs(((index + 0.5) / count) * width - event.offsetX) < 4);
      select(near ?? Math.floor((event.offsetX / width) * count));
    };
    addEventListener("keydown", handleKey);
    addEventListener("resize", () => (drawList(), drawTimeline()));
    addEventListener("hashchange", () => select(linkedIndex()));
    matchMedia("(prefers-color-scheme: dark)").onchange = drawTimeline;
    applyFilters();
    select(steps[linkedIndex()] ? linkedIndex() : (failing[0] ?? Math.min(1, steps.length - 1)));

    """#
}

extension PageSource {
  /// The part of the page's script that draws a state as `refold state` prints it.
  static let stateScript: String = #"""
    const longestLine = 300;
    const openness = new Map();

    const isLeaf = (node) => typeof node === "string";
    const isPosition = (name) => /^\d+$/.test(name);

    function compareKeys([a], [b]) {
      const [first, second] = [a, b].map((key) => (/^-?\d+$/.test(key) ? BigInt(key) : key.slice(1, -1)));
      return first < second ? -1 : first > second ? 1 : 0;
    }

    // A node's parts as they are listed: a label, the part, and the keys that lead to it.
    function entriesOf(node) {
      if (isLeaf(node)) return [];
      const parts = [...partsOf(node).entries()];
      switch (node[0]) {
        case "array": return parts.map(([index, part]) => ({ label: `[${index}]`, part, keys: [index] }));
        case "set": return parts.map(([index, part]) => ({ label: "-", part, keys: [index] }));
        case "dictionary": return parts.sort(compareKeys).map(([key, part]) => ({ label: `[${key}]`, key, part, keys: [key] }));
        case "pairs":
          return parts.map(([index, pair]) => ({ label: `[${pair[1]}]`, key: pair[1], part: partsOf(pair).get("value"), keys: [index, "value"] }));
        case "case": {
          const [[name, payload]] = parts;
          if (isLeaf(payload) || payload[0] !== "tuple") return [{ label: "", part: payload, keys: [name] }];
          return entriesOf(payload).map((entry) => ({ ...entry, keys: [name, ...entry.keys] }));
        }
        default: return parts.map(([name, part]) => ({ label: name, part, keys: [name] }));
      }
    }

    // A node on one line, which may stop soon after it has used up its room.
    function lineOf(node, room) {
      if (isLeaf(node)) return node;
      const [kind, title] = node;
      const isCollection = ["array", "set", "dictionary", "pairs"].includes(kind);
      let text = "";
      for (const { label, key, part } of entriesOf(node)) {
        if (kind === "record" && part === "nil") continue;
        if (text) text += ", ";
        if (text.length >= room) return title + (isCollection ? "[" : "(") + text + "…";
        const name = isCollection ? key : isPosition(label) ? "" : label;
        text += (name ? `${name}: ` : "") + lineOf(part, room - text.length - 1);
      }
      if (!isCollection) return `${title}(${text})`;
      return `[${text || (kind === "dictionary" || kind === "pairs" ? ":" : "")}]`;
    }

    const headingOf = (node, count) => node[1] || (node[0] === "tuple" ? "tuple" : counted(count, "element"));

    function fieldRows({ label, part, keys }, parent, touched) {
      const place = [...parent.place, ...keys];
      const path = parent.path + (label.startsWith("[") || !parent.path || !label ? label : `.${label}`);
      const [id, entries] = [JSON.stringify(place), entriesOf(part)];
      const relevant = touched.filter((other) => overlaps(other, place));
      const line = lineOf(part, longestLine);
      const opensByItself = relevant.some((other) => other.length > place.length) || (place.length < 3 && entries.length <= 8 && line.length > 40);
      const isOpen = entries.length > 0 && (openness.get(id) ?? opensByItself);
      const twist = element("button", "twist", entries.length === 0 ? "" : isOpen ? "▾" : "▸");
      twist.disabled = entries.length === 0;
      twist.setAttribute("aria-expanded", isOpen);
      twist.onclick = () => {
        openness.set(id, !isOpen);
        drawTree();
      };
      const name = element("button", "key", label);
      name.onclick = () => blame(place, path);
      const separator = label === "" ? "" : label === "-" ? " " : ": ";
      const value = element("span", isOpen ? "faint" : isLeaf(part) ? "" : "brief", separator + (isOpen ? headingOf(part, entries.length) : line));
      const isChanged = relevant.some((other) => !isOpen || other.length <= place.length);
      const row = element("div", isChanged ? "field changed" : "field", twist, name, value);
      if (!isOpen) return [row];
      const children = element("div", "children");
      appendSome(children, entries, (entry) => fieldRows(entry, { place, path }, relevant));
      return [row, children];
    }

    function drawTree() {
      const root = partsOf(stateAfter(selected));
      const operations = selected === 0 ? [] : steps[selected].operations;
      const touched = operations.filter(({ op }) => op !== "move" && op !== "remove").map(({ path }) => path);
      const state = root.get("state");
      const hasFields = !isLeaf(state) && ["record", "tuple"].includes(state[0]);
      const under = (name) => entriesOf(root.get(name)).map((entry) => ({ ...entry, keys: [name, ...entry.keys] }));
      const entries = [...(hasFields ? under("state") : [{ label: "state", part: state, keys: ["state"] }]), ...under("properties")];
      byId("tree").replaceChildren();
      appendSome(byId("tree"), entries, (entry) => fieldRows(entry, { place: [], path: "" }, touched));
    }

    """#
}

extension PageSource {
  /// The part of the page's script that rebuilds states from patches.
  static let modelScript: String = #"""
    "use strict";
    // The log's steps, and the states that their patches describe.
    //
    // A node of a state is a leaf's text, or [kind, title, parts]. A place in a state is a list of
    // names and indices, which begins with "state" or "properties".

    const [about, ...steps] = readLines(document.getElementById("data").textContent);

    function readLines(text) {
      const lines = [];
      for (const line of text.trimEnd().split("\n").map((json) => JSON.parse(json))) {
        if (Array.isArray(line)) {
          const [number, fileLine, nanoseconds, time, name, label, failures, changes, patch, doubt] = line;
          const operations = patch.map(([op, path, rest]) => ({ op, path, [op === "move" ? "from" : "value"]: rest }));
          lines.push({ number, line: fileLine, nanoseconds, time, name, label, failures, changes, operations, doubt });
        } else if (line.checkpointLine) {
          lines.at(-1).divergence = line;
        } else {
          lines.push(line);
        }
      }
      return lines;
    }

    const indexOfStep = (number) => number - steps[0].number;

    // "halt", "violation", "divergence", or undefined for a step with nothing wrong.
    const troubleOf = (step) => step.failures[0]?.kind ?? (step.divergence && "divergence");

    // A rule that stays false has its cause listed only where that begins.
    function attachCauses() {
      const failureOf = (step, rule) => step?.failures.find(({ kind, name }) => kind === "violation" && name === rule);
      for (const cause of about.causes) {
        const failure = failureOf(steps[indexOfStep(cause.step)], cause.rule);
        if (failure) failure.cause = cause;
      }
      steps.forEach((step, index) => {
        const previous = steps[index - 1];
        for (const failure of step.failures) {
          const lasting = failureOf(previous, failure.name)?.cause;
          failure.cause ??= lasting?.isItself
            ? { earlier: previous.number, call: previous.label, words: "The rule has been false ever since." }
            : lasting;
        }
      });
    }

    // An array, or for named parts a Map, which is made when it is first wanted.
    function partsOf(node) {
      const hasNames = !["array", "set", "pairs"].includes(node[0]);
      if (hasNames && Array.isArray(node[2])) node[2] = new Map(node[2]);
      return node[2];
    }

    const partOf = (parts, key) => (parts instanceof Map ? parts.get(key) : parts[key]);

    const spliced = (leaf, { keeps: [first, last], text }) => leaf.slice(0, first) + text + leaf.slice(leaf.length - last);

    // Edits copy what they pass through, once, so earlier states stay as they were.
    function applyOperations(root, operations, owned) {
      function own(node) {
        if (owned.has(node)) return node;
        const parts = partsOf(node);
        const copy = [node[0], node[1], parts instanceof Map ? new Map(parts) : parts.slice()];
        owned.add(copy);
        return copy;
      }
      function set(parts, key, node) {
        if (parts instanceof Map) parts.set(key, node);
        else parts[key] = node;
        return node;
      }
      function siblingsOf(path) {
        root = own(root);
        return path.slice(0, -1).reduce((parts, key) => partsOf(set(parts, key, own(partOf(parts, key)))), partsOf(root));
      }
      for (const { op, path, from, value } of operations) {
        const node = op === "move" ? siblingsOf(from).splice(from.at(-1), 1)[0] : value;
        const [parts, key] = [siblingsOf(path), path.at(-1)];
        if (op === "remove" && parts instanceof Map) parts.delete(key);
        else if (op === "remove") parts.splice(key, 1);
        else if (node.keeps) set(parts, key, spliced(partOf(parts, key), node));
        else if (op === "replace" || parts instanceof Map) set(parts, key, node);
        else parts.splice(key, 0, node);
      }
      return root;
    }

    const keptEvery = 256;
    const keptStates = [["record", "", [["properties", ["record", "", []]]]]];

    function stateAfter(index) {
      let next = Math.min(keptStates.length - 1, Math.floor(index / keptEvery)) * keptEvery;
      let root = keptStates[next / keptEvery];
      for (let owned = new Set(); next <= index; next++) {
        root = applyOperations(root, steps[next].operations, owned);
        if (next + 1 === keptStates.length * keptEvery) {
          keptStates.push(root);
          owned = new Set();
        }
      }
      return root;
    }

    const overlaps = (a, b) => a.every((key, i) => i >= b.length || key === b[i]);

    // Where `place` is once an element has been inserted (+1) or removed (-1) at `path`.
    function shifted(place, path, direction) {
      const depth = path.length - 1;
      if (typeof place[depth] !== "number" || !overlaps(path.slice(0, -1), place)) return place;
      if (place[depth] < path[depth]) return place;
      if (direction < 0 && place[depth] === path[depth]) return null;
      return place.map((key, i) => (i === depth ? key + direction : key));
    }

    // Follows a place through one operation. The new place is null where its element does not exist.
    function follow(place, { op, path, from }, isForward) {
      if (op === "replace") return { place, isChanged: overlaps(path, place) };
      const isInside = path.length > place.length && overlaps(path, place);
      if (op === "move") {
        const [source, target] = isForward ? [from, path] : [path, from];
        const lifted = shifted(place, source, -1);
        const landed = lifted ? shifted(lifted, target, 1) : place.map((key, i) => (i === target.length - 1 ? target[i] : key));
        return { place: landed, isChanged: isInside };
      }
      const next = shifted(place, path, (op === "add") === isForward ? 1 : -1);
      const isElement = typeof place[path.length - 1] === "number";
      return { place: next, isChanged: isElement ? next === null : overlaps(path, place) };
    }

    // The steps whose operations touched what is at `place` after step `index`.
    function stepsChanging(place, index) {
      const found = new Set();
      for (const isForward of [false, true]) {
        let current = place;
        for (let i = isForward ? index + 1 : index; current && i > 0 && i < steps.length; i += isForward ? 1 : -1) {
          const operations = steps[i].operations;
          for (const operation of isForward ? operations : operations.slice().reverse()) {
            if (!current) break;
            const result = follow(current, operation, isForward);
            if (result.isChanged) found.add(i);
            current = result.place;
          }
        }
      }
      return found;
    }

    """#
}

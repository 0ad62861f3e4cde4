extension PageSource {
  /// The half of the page's script that rebuilds states from patches.
  static let modelScript: String = #"""
    "use strict";
    // The log's steps, and the states that their patches describe.
    //
    // In a state, an object is a Map, an array is an array, and anything else is its JSON text, so
    // numbers keep their digits. A place in a state is a list of keys and indices.

    const [about, ...steps] = readLines(document.getElementById("data").textContent);

    function readLines(text) {
      const lines = [];
      for (const line of text.trimEnd().split("\n").map((json) => JSON.parse(json))) {
        if (Array.isArray(line)) {
          const [number, fileLine, nanoseconds, time, name, label, violations, changes, json] = line;
          lines.push({ number, line: fileLine, nanoseconds, time, name, label, violations, changes, json });
        } else if (line.checkpointLine) {
          lines.at(-1).divergence = line;
        } else {
          lines.push(line);
        }
      }
      return lines;
    }

    const isFailing = (step) => step.violations.length > 0 || step.divergence !== undefined;

    function parseExactly(text) {
      const tokens = text.match(/"[^"\\]*(?:\\.[^"\\]*)*"|[^\s"{}[\]:,]+|[{}[\]]/g);
      const open = [[]];
      for (const token of tokens) {
        if (token === "{" || token === "[") {
          open.push([]);
        } else if (token === "]") {
          const elements = open.pop();
          open.at(-1).push(elements);
        } else if (token === "}") {
          const parts = open.pop();
          const members = new Map();
          for (let i = 0; i < parts.length; i += 2) members.set(JSON.parse(parts[i]), parts[i + 1]);
          open.at(-1).push(members);
        } else {
          open.at(-1).push(token);
        }
      }
      return open[0][0];
    }

    function readPointer(quoted) {
      const keys = JSON.parse(quoted).split("/").slice(1);
      return ["state", ...keys.map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"))];
    }

    // A step's operations on a root that holds "state" and "properties".
    function operationsOf(step) {
      if (step.operations) return step.operations;
      const record = parseExactly(step.json);
      step.operations = (record.get("changes") ?? []).map((change) => ({
        op: JSON.parse(change.get("op")),
        path: readPointer(change.get("path")),
        from: change.has("from") ? readPointer(change.get("from")) : undefined,
        value: change.get("value"),
      }));
      if (record.has("state")) step.operations.push({ op: "replace", path: ["state"], value: record.get("state") });
      for (const [name, value] of record.get("properties") ?? []) {
        step.operations.push({ op: "replace", path: ["properties", name], value });
      }
      return step.operations;
    }

    const partOf = (container, key) => (container instanceof Map ? container.get(key) : container[key]);

    // Edits copy what they pass through, once, so earlier states stay as they were.
    function applyOperations(root, operations, owned) {
      function own(container) {
        if (owned.has(container)) return container;
        const copy = container instanceof Map ? new Map(container) : container.slice();
        owned.add(copy);
        return copy;
      }
      function set(container, key, value) {
        if (container instanceof Map) container.set(key, value);
        else container[key] = value;
        return value;
      }
      function parentOf(path) {
        root = own(root);
        return path.slice(0, -1).reduce((parent, key) => set(parent, key, own(partOf(parent, key))), root);
      }
      for (const { op, path, from, value } of operations) {
        const moved = op === "move" ? parentOf(from).splice(from.at(-1), 1)[0] : value;
        const [parent, key] = [parentOf(path), path.at(-1)];
        if (op === "remove" && parent instanceof Map) parent.delete(key);
        else if (op === "remove") parent.splice(key, 1);
        else if (op === "replace" || parent instanceof Map) set(parent, key, moved);
        else parent.splice(key, 0, moved);
      }
      return root;
    }

    const keptEvery = 256;
    const keptStates = [new Map([["properties", new Map()]])];

    function stateAfter(index) {
      let next = Math.min(keptStates.length - 1, Math.floor(index / keptEvery)) * keptEvery;
      let root = keptStates[next / keptEvery];
      for (let owned = new Set(); next <= index; next++) {
        root = applyOperations(root, operationsOf(steps[next]), owned);
        if (next + 1 === keptStates.length * keptEvery) {
          keptStates.push(root);
          owned = new Set();
        }
      }
      return root;
    }

    const overlaps = (a, b) => a.every((key, i) => i >= b.length || String(key) === String(b[i]));

    // Where `place` is once an element has been inserted (+1) or removed (-1) at `path`.
    function shifted(place, path, direction) {
      const depth = path.length - 1;
      if (typeof place[depth] !== "number" || !overlaps(path.slice(0, -1), place)) return place;
      if (place[depth] < Number(path[depth])) return place;
      if (direction < 0 && place[depth] === Number(path[depth])) return null;
      return place.map((key, i) => (i === depth ? key + direction : key));
    }

    // Follows a place through one operation. The new place is null where its element does not exist.
    function follow(place, { op, path, from }, isForward) {
      if (op === "replace") return { place, isChanged: overlaps(path, place) };
      const isInside = path.length > place.length && overlaps(path, place);
      if (op === "move") {
        const [source, target] = isForward ? [from, path] : [path, from];
        const lifted = shifted(place, source, -1);
        const landed = lifted ? shifted(lifted, target, 1) : place.map((key, i) => (i === target.length - 1 ? Number(target[i]) : key));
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
          const operations = operationsOf(steps[i]);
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

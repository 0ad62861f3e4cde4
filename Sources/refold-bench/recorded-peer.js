// The peer for a recorded log: a Node script that prints what `refold replay --no-timings` does, where values are
// structs, enums, optionals, arrays and short leaves. It validates nothing and keeps no state.
//   node recorded-peer.js LOG
const fs = require("fs");

let types, roots, heading, step = 0, out = "";

function show(value, number) {
  const type = types[number];
  switch (type.kind) {
    case "string": return JSON.stringify(value);
    case "optional": return value === null ? "nil" : show(value, type.element);
    case "array": return "[" + value.map((element) => show(element, type.element)).join(", ") + "]";
    case "enum": return "." + call(value, type);
    case "struct": {
      let text = "";
      for (const [name, part] of type.parts) {
        if (value[name] !== null) text += (text && ", ") + name + ": " + show(value[name], part);
      }
      return type.name + "(" + text + ")";
    }
    default: return "" + value;
  }
}

const cut = (text, limit) => {
  if (text.length * 3 <= limit || Buffer.byteLength(text) <= limit) return text;
  return Buffer.from(text).toString("utf8", 0, limit).replace(/\uFFFD$/, "") + "…";
};

function call(value, type, limit = Infinity) {
  if (typeof value === "string") return value;
  for (const name in value) return name + "(" + cut(show(value[name], type.byName[name]), limit) + ")";
}

// The text of a pointer, and the type that it leads to.
function place(pointer, root) {
  let known = root.places.get(pointer);
  if (known) return known;
  let [text, type, number] = ["", root];
  for (const token of pointer.slice(1).split("/")) {
    while (type.kind === "optional") type = types[type.element];
    text += type.kind === "array" ? `[${token}]` : (text && ".") + token;
    number = type.kind === "array" ? type.element : type.byName[token];
    type = types[number];
  }
  root.places.set(pointer, (known = { text, number }));
  return known;
}

function line(change, root) {
  const { text, number } = place(change.path, root);
  if (change.op === "add") return text + ": added " + show(change.value, number);
  if (change.op === "remove") return text + ": removed " + show(change.old, number);
  return text + ": " + show(change.old, number) + " → " + show(change.value, number);
}

function read(record) {
  if (record.refold !== undefined) {
    const indexed = (type) => ({ ...type, byName: Object.fromEntries(type.parts ?? []), places: new Map() });
    types = record.types.map(indexed);
    const { state, action, properties } = record.typeOf;
    roots = { state: types[state], action: types[action], properties: indexed({ parts: properties }) };
  } else if (record.action !== undefined) {
    heading = ("#" + ++step + " " + call(record.action, roots.action, 120)).padEnd(58) + "  " + record.time.slice(11, 23) + "\n";
  } else {
    const lines = record.changes.map((change) => line(change, roots.state));
    if (record.properties) for (const change of record.properties) lines.push(line(change, roots.properties));
    out += heading;
    for (let i = 0; i < lines.length - 1; i++) out += "   ├─ " + lines[i] + "\n";
    out += "   └─ " + (lines.at(-1) ?? "no change") + "\n";
    if (out.length > 16000) {
      fs.writeSync(1, out);
      out = "";
    }
  }
}

const file = fs.openSync(process.argv[2], "r");
const buffer = Buffer.allocUnsafe(1 << 17);
for (let held = 0, count; (count = fs.readSync(file, buffer, held, buffer.length - held, null)) > 0; ) {
  held += count;
  const end = buffer.lastIndexOf(10, held - 1) + 1;
  const text = buffer.toString("utf8", 0, end);
  for (let i = 0, j; (j = text.indexOf("\n", i)) >= 0; i = j + 1) read(JSON.parse(text.slice(i, j)));
  buffer.copy(buffer, 0, end, held);
  held -= end;
}
fs.writeSync(1, out + `\n${step.toLocaleString("en")} actions as the app recorded\n`);

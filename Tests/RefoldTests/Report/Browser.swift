import Foundation
import RefoldCLI

/// Headless Chromium, which `REFOLD_BROWSER` names. Without that, the page's tests are skipped.
struct Browser {
  static let installed: Browser? = ProcessInfo.processInfo.environment["REFOLD_BROWSER"].map(
    Browser.init)

  let program: String

  /// What a test's script may call, besides the DOM. It knows the page only as a reader does.
  private static let helpers: String = #"""
    const text = (selector) => [...document.querySelectorAll(selector)].map((node) => node.textContent);
    const press = (key) => document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    const afterNavigation = (navigate) => new Promise((done) => {
      addEventListener("hashchange", () => setTimeout(done), { once: true });
      navigate();
    });
    const goTo = (step) => (location.hash === `#${step}` ? null : afterNavigation(() => (location.hash = step)));
    const stateRows = () => [...document.querySelectorAll("#tree .field")];
    const depthOf = (node) => (node.id === "tree" ? -1 : depthOf(node.parentElement) + 1);
    const indentOf = (line) => line?.match(/^ */)[0].length ?? 0;

    // The state's rows as lines, after opening just those that are open in an outline.
    function stateLines(outline) {
      for (let i = 0; i < outline.length && i < stateRows().length; i++) {
        const twist = stateRows()[i].querySelector(".twist");
        if ((twist.textContent === "▾") !== indentOf(outline[i + 1]) > indentOf(outline[i])) twist.click();
      }
      return stateRows().map((row) => "  ".repeat(depthOf(row)) + row.textContent.replace(/^[▾▸]/, ""));
    }

    """#

  /// Opens a page and runs the body of an async function in it. Returns the lines that that returns.
  func run(_ script: String, in page: String) throws -> [String] {
    let scratch = try Scratch()
    let driver = """
      <script>
      (async () => { \(Self.helpers) \(script) })().catch((error) => [`${error.stack}`]).then((lines) => {
        document.body.textContent = `RESULT:${encodeURIComponent(JSON.stringify(lines))}:`;
      });
      </script></body>
      """
    let path = try scratch.write(page.replacing("</body>", with: driver), to: "page.html")
    // The sandbox cannot start as root, which CI is.
    let outcome = try shell(
      "\(shellWord(program)) --headless --no-sandbox --disable-gpu --disable-background-networking "
        + "--user-data-dir=profile --window-size=1400,900 --virtual-time-budget=20000 --dump-dom "
        + shellWord("file://" + path), in: scratch.path)
    guard
      let json = outcome.output.firstMatch(of: /<body>RESULT:([^:]*):/)?.1.removingPercentEncoding
    else { throw RefoldError(.other("the page gave no result: \(outcome.errors)")) }
    return try JSONDecoder().decode([String].self, from: Data(json.utf8))
  }
}

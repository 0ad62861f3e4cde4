/// The fixed parts of the page. They are literals because SwiftPM 6.0 to 6.2 cannot embed a
/// resource in a universal build.
enum PageSource {
  /// The page, with `@@` in place of its style, its data and its script.
  static let frame: String = #"""
    <!doctype html>
    <html lang="en">
    <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:">
    <link rel="icon" href="data:,">
    <title>Refold</title>
    <style>@@</style>
    </head>
    <body>
    <header>
      <h1 id="title"></h1>
      <span id="summary"></span>
      <button id="next-violation" hidden>Next failure</button>
      <span class="keys">↑ ↓ step · v next failure · / filter</span>
    </header>
    <div id="caveats"></div>
    <div id="marks"></div>
    <canvas id="timeline" role="img" aria-label="Reducer time for every action"></canvas>
    <div id="under-timeline"><span id="scale" class="faint"></span><span id="legend"></span></div>
    <main>
      <section id="actions">
        <div class="filters">
          <input id="filter" type="search" placeholder="Filter by path or text" aria-label="Filter by path or text">
          <select id="action-filter" aria-label="Filter by action"><option value="">All actions</option></select>
        </div>
        <div class="filters status"><span id="count"></span><button id="blame" hidden></button></div>
        <div id="list" role="listbox" aria-label="Actions"><div id="rows"></div></div>
      </section>
      <section id="step" aria-live="polite"></section>
      <section id="state"><h2>State after <small>click a field to see what changed it</small></h2><div id="tree"></div></section>
    </main>
    <noscript>This page needs JavaScript. It makes no network request.</noscript>
    <script id="data" type="application/x-ndjson">@@</script>
    <script>@@</script>
    </body>
    </html>

    """#
}

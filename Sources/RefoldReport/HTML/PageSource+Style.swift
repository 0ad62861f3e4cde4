extension PageSource {
  /// The page's CSS.
  static let styleSheet: String = #"""
    :root {
      color-scheme: light dark;
      --page: #fff; --panel: #f5f6f8; --line: #d9dce1; --text: #1c2026; --faint: #626a76;
      --accent: #0b62d6; --selected: #dceaff; --bar: #93a1b5;
      --red: #c21f30; --green: #17742f; --yellow: #8a5d00; --changed: #fff3c4; --alarm: #fde8ea; --purple: #7b2cbf;
    }
    @media (prefers-color-scheme: dark) {
      :root {
        --page: #14171c; --panel: #1c2027; --line: #323843; --text: #e3e6ea; --faint: #98a1ae;
        --accent: #6cb0ff; --selected: #1d3657; --bar: #5c6a7e;
        --red: #ff8089; --green: #6fd489; --yellow: #e6be5a; --changed: #3d3516; --alarm: #421d22; --purple: #d3a4ff;
      }
    }
    * { box-sizing: border-box; }
    [hidden] { display: none !important; }
    body {
      margin: 0; height: 100vh; display: flex; flex-direction: column;
      background: var(--page); color: var(--text); font: 14px/1.5 system-ui, sans-serif;
    }
    header { display: flex; flex-wrap: wrap; gap: 4px 14px; align-items: baseline; padding: 10px 16px; }
    h1 { margin: 0; font-size: 16px; overflow-wrap: anywhere; }
    h2 { margin: 0 0 8px; font-size: 14px; overflow-wrap: anywhere; }
    small, .keys, .faint, #summary, #count { color: var(--faint); font-weight: normal; }
    .keys { margin-left: auto; font-size: 12px; }
    button, input, select {
      font: inherit; color: inherit; background: var(--page);
      border: 1px solid var(--line); border-radius: 5px; padding: 3px 8px;
    }
    button { cursor: pointer; }
    #timeline { flex: none; width: 100%; height: 48px; background: var(--panel); cursor: crosshair; }
    #marks { flex: none; position: relative; height: 20px; background: var(--panel); border-top: 1px solid var(--line); }
    .mark { position: absolute; translate: -50%; padding: 0 2px; border: 0; background: none; font-weight: bold; line-height: 19px; }
    #under-timeline { display: flex; justify-content: space-between; padding: 2px 16px; font-size: 11px; border-block: 1px solid var(--line); }
    #legend span { margin-left: 14px; }
    #caveats { padding: 0 16px; }
    main { flex: 1; min-height: 0; display: grid; grid-template-columns: minmax(0, 4fr) minmax(0, 5fr) minmax(0, 4fr); }
    section + section { border-left: 1px solid var(--line); padding: 12px 16px; overflow: auto; }
    #actions { display: flex; flex-direction: column; min-height: 0; }
    .filters { display: flex; gap: 6px; padding: 10px 10px 0; align-items: center; }
    .filters input { flex: 1; min-width: 0; }
    .filters select { max-width: 45%; }
    .status { padding: 4px 10px; min-height: 36px; font-size: 12px; border-bottom: 1px solid var(--line); }
    #count { flex: none; }
    #blame { background: var(--changed); overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
    #list { flex: 1; overflow-y: auto; }
    #rows { position: relative; }
    .row, .change, .field, .code { font: 12.5px/24px ui-monospace, Menlo, Consolas, monospace; }
    .row { position: absolute; inset-inline: 0; height: 24px; display: flex; gap: 8px; padding: 0 10px; cursor: pointer; white-space: pre; }
    .row:hover, .field:hover { background: var(--panel); }
    .row .label { flex: 1; overflow: hidden; text-overflow: ellipsis; }
    .violation { color: var(--red); }
    .divergence, .caveat { color: var(--yellow); }
    .halt { color: var(--purple); }
    .row[aria-selected="true"] { background: var(--selected); }
    h2.code { font-weight: bold; margin: 0; }
    .notice { margin: 8px 0; padding: 6px 10px; border-left: 3px solid; border-radius: 5px; background: var(--panel); overflow-wrap: anywhere; }
    .notice.violation { background: var(--alarm); }
    .cause { margin-top: 6px; color: var(--text); }
    .cause a { color: var(--accent); }
    .change { border-top: 1px solid var(--line); padding: 3px 0; white-space: pre-wrap; overflow-wrap: anywhere; }
    #step p { margin: 2px 0 10px; }
    .color31 { color: var(--red); }
    .color32 { color: var(--green); }
    .color33 { color: var(--yellow); }
    .field { display: flex; white-space: pre-wrap; overflow-wrap: anywhere; }
    .field.changed { background: var(--changed); }
    .field button { flex: none; max-width: 60%; border: 0; padding: 0; background: none; text-align: left; align-self: start; }
    .field .twist { width: 16px; color: var(--faint); }
    .field .key { color: var(--accent); }
    .field .key:hover { text-decoration: underline; }
    .field .brief { white-space: pre; overflow: hidden; text-overflow: ellipsis; }
    .children { margin-left: 16px; }
    @media (max-width: 820px) {
      main { grid-template-columns: minmax(0, 1fr); grid-template-rows: 40vh auto auto; overflow: auto; }
      section + section { border-left: 0; border-top: 1px solid var(--line); overflow: visible; }
      .keys { display: none; }
    }

    """#
}

extension PageSource {
  /// The part of the page's script that draws the timeline.
  static let timelineScript: String = #"""
    // Each kind of trouble has a sign as well as a colour. Later ones are drawn over earlier ones.
    const marks = {
      violation: { sign: "✗", words: "violation" },
      divergence: { sign: "≠", words: "divergence" },
      halt: { sign: "■", words: "crash, exit or hang" },
    };

    const troublesOf = (step) => [...step.failures.map(({ kind }) => kind), ...(step.divergence ? ["divergence"] : [])];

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
        const size = nanoseconds && Math.max(2, (Math.log(nanoseconds / 10) / Math.log(slowest / 10)) * (height - 8));
        fill(bar, height - size, size);
      });
      context.fillStyle = color("--accent");
      context.fillRect((barOf(selected) + 0.5) * pitch - 1, 0, 2, height);
      byId("scale").textContent = `reducer time, up to ${duration(Math.max(...bars))} (log scale)`;
    }

    // Steps that would share a spot get one mark of each kind, which leads to the first of them.
    function drawMarks() {
      const spots = Math.max(1, Math.floor(byId("marks").clientWidth / 12));
      const [buttons, legend] = [[], []];
      for (const [kind, { sign, words }] of Object.entries(marks)) {
        const taken = new Set();
        for (const index of failing.filter((index) => troublesOf(steps[index]).includes(kind))) {
          const spot = Math.floor((index * spots) / steps.length);
          if (taken.has(spot)) continue;
          taken.add(spot);
          const button = element("button", `mark ${kind}`, sign);
          const offset = troublesOf(steps[index]).some((other) => other !== kind) ? { violation: -12, divergence: 12 }[kind] : 0;
          button.style.left = `clamp(8px, calc(${(100 * (index + 0.5)) / steps.length}% + ${offset ?? 0}px), calc(100% - 8px))`;
          button.title = `${words} at step ${steps[index].number}`;
          button.onclick = () => select(index);
          buttons.push(button);
        }
        if (taken.size > 0) legend.push(element("span", kind, `${sign} ${words}`));
      }
      byId("marks").replaceChildren(...buttons);
      byId("legend").replaceChildren(...legend);
    }

    """#
}

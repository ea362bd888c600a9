// One run at one step, unpacked. Past its last step it stays as it ended.
class Moment {
  constructor(side, position) {
    this.side = side;
    this.at = Math.min(position, side.frames.length - 1);
    const row = number => side.rows[number], frame = side.frames[this.at];
    Object.assign(this, {odd: [], facts: [], twig: 0}, frame);
    this.ways = (frame.ways ?? []).map(row);
    this.nodes = new Map();
    for (const {nodes = []} of side.frames.slice(0, this.at + 1)) {
      for (const [label, mark, parent, note] of nodes.map(row)) this.nodes.set(label, {mark, parent, note});
    }
    this.tables = (frame.tables ?? []).map(([heading, rows, odd]) =>
      ({heading: row(heading), rows: rows?.map(row), odd}));
  }

  // The marks of difference hold between steps of one number only.
  uncompare() {
    this.differs = true;
    for (const it of [this, ...this.tables]) it.odd = [];
  }

  marks(label, isCurrent = label === this.current) {
    const marks = [this.nodes.get(label)?.mark, isCurrent && "current", isCurrent && this.tone === "goal" && "reached"];
    return marks.filter(it => it && it !== "goal");
  }
}

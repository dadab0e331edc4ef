const RUNS = 7;
const PATIENCE_MS = 10_000;

const median = (values) => values.toSorted((a, b) => a - b)[(values.length - 1) >> 1];

/** The median of seven timings after one to warm up; of fewer when they are slow. `timeOnce` returns milliseconds. */
async function medianTime(timeOnce, runs = RUNS) {
  const warmUp = await timeOnce();
  const times = [];
  for (let spent = warmUp; times.length < runs && spent < PATIENCE_MS; spent += times.at(-1))
    times.push(await timeOnce());
  return times.length ? median(times) : warmUp;
}

const count = (value) => Math.round(value).toLocaleString("en-US");
const ms = (value) => `${value < 20 ? value.toFixed(1) : count(value)} ms`;
const megabytes = (bytes) => `${(bytes / 1e6).toFixed(bytes < 1e7 ? 1 : 0)} MB`;
const times = (ratio) => `${ratio.toFixed(ratio < 1 ? 2 : 1)} times`;

/** One line of the results. `holds` is undefined where there is nothing to compare with. */
const result = (work, measured, target = "", holds = undefined) => ({ work, measured, target, holds });

/** A line for work that should take at most so many times as long as a baseline from the same run. */
const against = (work, time, baseline, most) =>
  result(
    work,
    `${ms(time)}: ${times(time / baseline.time)} ${baseline.name}`,
    most && `at most ${times(most)}`,
    most && time <= most * baseline.time,
  );

module.exports = { against, RUNS, PATIENCE_MS, medianTime, count, ms, megabytes, times, result };

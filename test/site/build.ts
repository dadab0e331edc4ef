import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

export function temporaryFolder(): string {
  const folder = mkdtempSync(path.join(tmpdir(), "ols-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** Runs the real build, less the libraries, which take most of its time. Every file of dist/ is there under its name. */
export function quickBuild(folder: string): void {
  const options = [
    "--mode",
    "development",
    "--env",
    `out=${folder}`,
    "--config",
    path.join(__dirname, "webpack.config.js"),
  ];
  execFileSync(process.execPath, [require.resolve("webpack/bin/webpack"), ...options], { stdio: "inherit" });
}

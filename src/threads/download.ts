// Most of the add-in is downloaded when it is first needed, which may be days after Excel loaded the page.

/** The name of webpack's error in a page. In a worker, `importScripts` throws a NetworkError. */
const CHUNK_ERROR = "ChunkLoadError";

export const downloadFailure = (): Error => Object.assign(new Error("A script did not load."), { name: CHUNK_ERROR });

export const isDownloadFailure = (error: unknown): boolean =>
  error instanceof Error && [CHUNK_ERROR, "NetworkError"].includes(error.name);

/** Closing the pane is no cure: the page lives as long as the workbook is open. */
export const NOT_DOWNLOADED = {
  code: "not-downloaded",
  cause: "A part of the add-in could not be downloaded.",
  cure: "Check your connection and try again. If that fails, the add-in may have been updated: save and close the workbook, and open it again.",
};

// The pane on the host without a grid, for tables too large to draw.
import { Host } from "./host/host";
import { loadPane } from "./pane-frame";

const host = new Host();
const frame = Object.assign(document.createElement("iframe"), { id: "pane", width: "350", height: "700" });
document.body.append(frame);

Object.assign(window, { playground: { host, loadPane: () => loadPane(frame, host) } });

// Runs in the pane's frame, where Excel's own start-up code would.
import { excelWorkbook } from "../excel/workbook";
import type { Host } from "./host/host";

const { host } = (parent as unknown as { playground: { host: Host } }).playground;
host.install(window);

// Tests write a sheet plan through this, without clicking through the wizard.
Object.assign(window, { excelWorkbook });

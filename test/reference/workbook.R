# Writes workbook.xlsx, a made-up workbook with each kind of cell, for test/browser/files.test.ts.
# Run from the project's root: Rscript test/reference/workbook.R
library(openxlsx)
book <- createWorkbook(creator = "")
addWorksheet(book, "Orders 2025")
orders <- data.frame(
  Date = as.Date(c("2025-01-06", "2025-01-13", "2025-01-20")), Code = c("001", " West ", "=1+1"),
  Share = c(0.125, NA, 1 / 3), Paid = c(TRUE, FALSE, TRUE)
)
writeData(book, 1, "Made-up orders")
mergeCells(book, 1, 1:4, 1)
writeDataTable(book, 1, orders, startRow = 3, tableName = "Orders", keepNA = TRUE)
addStyle(book, 1, createStyle(numFmt = "yyyy-mm-dd"), 4:6, 1)
addStyle(book, 1, createStyle(numFmt = "0.0%"), 4:6, 3)
groupRows(book, 1, 5, hidden = TRUE)
addWorksheet(book, "Notes")
writeFormula(book, 2, "'Orders 2025'!C4*2", startCol = 2)
saveWorkbook(book, "test/reference/workbook.xlsx", overwrite = TRUE)

# Runs the R scripts that the add-in writes into its reports, as a user would: each as it stands, on a made-up workbook.
# Run from the project's root: Rscript test/reference/scripts.R
# The scripts define S3 methods, so they get the top level to themselves.
local({
  handed <- tempfile(fileext = ".json")
  Sys.setenv(SCRIPTS_FILE = handed)
  stopifnot(system2("npx", c("jest", "--testMatch", shQuote("**/test/guides/export-scripts.ts"))) == 0)
  given <- jsonlite::read_json(handed)

  column <- function(j) sapply(given$sheet[-1], function(row) if (is.null(row[[j]])) NA else row[[j]])
  headers <- unlist(given$sheet[[1]])
  root <- setwd(tempdir())
  openxlsx::write.xlsx(list2DF(setNames(lapply(seq_along(headers), column), headers)), "your-workbook.xlsx", sheetName = "Data")

  run <- function(script, name) {
    rm(list = ls(globalenv()), envir = globalenv())
    shown <- tryCatch(eval(parse(text = unlist(script)), globalenv()), error = function(e) stop(name, ": ", e))
    table <- unname(as.matrix(unclass(shown)))
    list(script = script, estimates = I(table[, 1]), errors = if (ncol(table) > 1) I(table[, 2]))
  }
  results <- Map(run, given$scripts, names(given$scripts))

  setwd(root)
  source("test/reference/write.R")
  write_reference(results, "scripts", digits = I(9))
})

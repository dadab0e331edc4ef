# Writes test/reference/NAME.json in short lines, so that a diff shows which numbers moved.
write_reference <- function(value, name, digits = 13, ...) {
  as_json <- function(x) as.character(jsonlite::toJSON(x, auto_unbox = TRUE, digits = NA, null = "null"))
  lay_out <- function(x, indent) {
    whole <- as_json(x)
    if (!is.list(x) || nchar(whole) <= 140) return(whole)
    inner <- paste0(indent, "  "); parts <- vapply(x, lay_out, "", inner); is_object <- !is.null(names(x))
    if (is_object) parts <- paste0(vapply(names(x), as_json, ""), ": ", parts)
    else if (all(vapply(x, function(item) is.null(item) || is.atomic(item) && nchar(item) < 25, NA)))
      parts <- tapply(parts, (seq_along(parts) - 1) %/% 8, paste, collapse = ",")
    paste0(if (is_object) "{" else "[", "\n", paste0(inner, parts, collapse = ",\n"), "\n", indent, if (is_object) "}" else "]")
  }
  plain <- jsonlite::parse_json(jsonlite::toJSON(value, auto_unbox = TRUE, digits = digits, na = "null", null = "null", ...))
  writeLines(lay_out(plain, ""), file.path("test/reference", paste0(name, ".json")))
}

# Runs the cases in one JSON file and writes what each printed to another.
arguments <- commandArgs(trailingOnly = TRUE)
source("fixtures/harness.R")
library(splines)
sumary <- faraway::sumary
nudge <- as.integer(arguments[3])

# Changes the last digits of what the fitter is given, as another order of arithmetic might.
shake <- function(x) {
  sizes <- rep(apply(abs(as.matrix(x)), 2, max), each = NROW(x))
  x + 2e-15 * sizes * rnorm(length(x))
}
if (nudge) for (fitter in c("lm.fit", "lm.wfit")) suppressMessages(
  trace(fitter, quote({ x <- shake(x); y <- shake(y) }), print = FALSE, where = asNamespace("stats"))
)
# With no rows left, glm.fit can crash R.
invisible(suppressMessages(
  trace("glm.fit", quote({ stopifnot(NROW(y) > 0); if (nudge) x <- shake(x) }), print = FALSE,
        where = asNamespace("stats"))
))
# R gives these when nothing is amiss, and regress deliberately does not.
needless <- "^contrasts dropped from factor [^ ]*\\(.*\\)$|is absent, its contrast will be ignored"

run <- function(case) {
  saved <- options()
  on.exit(options(saved))
  scope <- globalenv()
  scope$d <- load_data(case$data_set)
  set.seed(nudge)
  outcome <- list(warning = "", error = "")
  text <- capture.output(invisible(tryCatch(
    withCallingHandlers(
      for (line in case$r) {
        result <- withVisible(eval(str2lang(line), scope))
        if (result$visible) print(result$value)
      },
      message = function(m) invokeRestart("muffleMessage"),
      warning = function(w) {
        said <- conditionMessage(w)
        if (outcome$warning == "" && !grepl(needless, said)) outcome$warning <<- said
        invokeRestart("muffleWarning")
      }
    ),
    error = function(e) outcome$error <<- conditionMessage(e)
  )))
  c(text = paste0(text, "\n", collapse = ""), outcome)
}

outcomes <- lapply(jsonlite::read_json(arguments[1]), run)
jsonlite::write_json(outcomes, arguments[2], auto_unbox = TRUE)

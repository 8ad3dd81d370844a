# Rebuilds the labs' saved outputs: Rscript examples/regenerate.R
# Each lab runs in a process of its own, and what it prints goes to the .txt file beside it.
here <- dirname(normalizePath(sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE))))
setwd(here)
setup <- "options(useFancyQuotes = FALSE, width = 80); pdf(NULL)"
for (lab in list.files(pattern = "^lab.*[.]R$")) {
  message(lab)
  run <- sprintf("%s; source('%s', print.eval = TRUE)", setup, lab)
  status <- system2(file.path(R.home("bin"), "Rscript"), c("-e", shQuote(run)),
                    stdout = sub("R$", "txt", lab))
  if (status != 0) stop(lab, " failed")
}

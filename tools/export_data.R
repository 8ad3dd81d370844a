# Writes the bundled data sets to regress/loading/sets. From the project's root:
#   Rscript tools/export_data.R
# One JSON file a set, one line a column, and catalogue.json, which lists them in search order.
target <- "regress/loading/sets"

# NULL stands for every data frame of the package.
wanted <- list(
  palmerpenguins = "penguins",
  datasets = NULL,
  faraway = NULL,
  MASS = NULL,
  ISLR2 = c("Auto", "Boston", "Carseats", "College", "Credit", "Hitters", "Wage"),
  carData = c("Davis", "Duncan", "Moore", "Prestige", "Salaries"),
  infer = "gss"
)

json <- function(x, ...) as.character(jsonlite::toJSON(x, na = "null", ...))
json_array <- function(items) paste0("[", paste(items, collapse = ","), "]")
json_object <- function(fields, between = ",") {
  paste0("{", paste0('"', names(fields), '":', fields, collapse = between), "}")
}

# The fewest digits that give the same double back. R's own reader is not correctly rounded,
# so jsonlite's is the judge.
json_doubles <- function(x) {
  stopifnot(!is.nan(x), !is.infinite(x))
  text <- rep("null", length(x))
  for (digits in 17:15) {
    attempt <- ifelse(is.na(x), "null", sprintf("%.*g", digits, x))
    exact <- which(jsonlite::fromJSON(json_array(attempt)) == x)
    text[exact] <- attempt[exact]
  }
  stopifnot((text == "null") == is.na(x), !"-0" %in% text)
  json_array(text)
}

json_column <- function(name, x) {
  stopifnot(is.null(dim(x)), is.atomic(x), !anyNA(levels(x)), !inherits(x, "POSIXt"))
  type <- if (is.factor(x) || inherits(x, "Date")) class(x)[1] else typeof(x)
  # Time series and labelled columns become plain vectors, and factors their codes.
  plain <- as.vector(unclass(x))
  json_object(c(
    name = json(name, auto_unbox = TRUE),
    type = json(type, auto_unbox = TRUE),
    levels = if (is.factor(x)) json(levels(x)),
    values = if (is.double(plain)) json_doubles(plain) else json(plain)
  ))
}

# Many sets hold their row numbers as text, which nothing that R prints reveals.
json_rows <- function(frame) {
  labels <- rownames(frame)
  if (identical(labels, as.character(seq_along(labels)))) return("null")
  json(if (all(grepl("^[1-9][0-9]{0,8}$", labels))) as.integer(labels) else labels)
}

write_set <- function(frame, path) {
  stopifnot(!anyDuplicated(names(frame)), !tolower(path) %in% tolower(dir(dirname(path), full.names = TRUE)))
  columns <- paste(unlist(Map(json_column, names(frame), frame)), collapse = ",\n")
  fields <- c(rows = json_rows(frame), columns = paste0("[\n", columns, "\n]"))
  writeLines(enc2utf8(json_object(fields, ",\n")), path, useBytes = TRUE)
}

licence <- function(package) {
  if (package == "datasets") return("GPL-2 | GPL-3")  # "Part of R"
  sub(" + file LICENSE", "", packageDescription(package)$License, fixed = TRUE)
}

unlink(target, recursive = TRUE)
catalogue <- character()
for (package in names(wanted)) {
  dir.create(file.path(target, package), recursive = TRUE)
  index <- data(package = package)$results
  # An item reads "name", or "name (file)" where one file holds several objects.
  names <- sub(" .*", "", index[, "Item"])
  files <- sub(".*[(](.*)[)]", "\\1", index[, "Item"])
  for (i in order(tolower(names), method = "radix")) {
    if (!is.null(wanted[[package]]) && !names[i] %in% wanted[[package]]) next
    found <- new.env()
    data(list = files[i], package = package, envir = found)
    set <- found[[names[i]]]
    if (!is.data.frame(set) && names[i] != "state.x77") next
    write_set(as.data.frame(set), file.path(target, package, paste0(names[i], ".json")))
    catalogue <- c(catalogue, json(unname(c(names[i], index[i, "Title"], package, licence(package)))))
  }
}
writeLines(enc2utf8(c("[", paste(catalogue, collapse = ",\n"), "]")),
           file.path(target, "catalogue.json"), useBytes = TRUE)

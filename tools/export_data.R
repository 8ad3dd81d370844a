# Writes the bundled data sets to regress/loading/sets. From the project's root:
#   Rscript tools/export_data.R
# One gzipped JSON file a set; catalogue.json, which lists them in search order; and columns.json,
# which gives the name and class of each one's columns.
target <- "regress/loading/sets"

# NULL stands for every set of the package that is of a kind we hold and is not in `left_out`.
# A new package goes last, so that a name keeps its meaning.
wanted <- list(
  palmerpenguins = "penguins",
  datasets = NULL,
  faraway = NULL,
  MASS = NULL,
  ISLR2 = NULL,
  carData = NULL,
  infer = "gss",
  ggplot2 = c("diamonds", "economics", "midwest", "mpg", "msleep"),
  lattice = c("barley", "environmental", "ethanol", "singer"),
  HistData = c("Arbuthnot", "Cavendish", "Galton", "GaltonFamilies", "Guerry", "PearsonLee",
               "ZeaMays"),
  lme4 = NULL,
  nlme = NULL,
  boot = NULL,
  rpart = c("car.test.frame", "cu.summary", "kyphosis"),
  lmtest = c("ChickEgg", "Mandible", "USDistLag", "growthofmoney", "unemployment", "wages"),
  sandwich = c("Investment", "PetersenCL", "PublicSchools"),
  quantreg = c("Mammals", "barro", "engel"),
  emmeans = c("auto.noise", "feedlot", "fiber", "neuralgia", "nutrition", "oranges", "pigs"),
  modeldata = c("Sacramento", "ames", "concrete", "crickets")
)
# Too large, or (the last three) covariances for factor analysis.
left_out <- c("ISLR2::Fund", "ISLR2::Khan", "ISLR2::NCI60", "carData::MplsStops", "lme4::InstEval",
              "nlme::bdf", "datasets::Harman23.cor", "datasets::Harman74.cor", "datasets::ability.cov")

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

type_of <- function(x) if (is.factor(x) || inherits(x, "Date")) class(x)[1] else typeof(x)

vector_fields <- function(x) {
  stopifnot(is.atomic(x), !anyNA(levels(x)), !inherits(x, "POSIXt"))
  # Time series and labelled columns become plain vectors, and factors their codes.
  plain <- as.vector(unclass(x))
  c(type = json(type_of(x), auto_unbox = TRUE),
    levels = if (is.factor(x)) json(levels(x)),
    values = if (is.double(plain)) json_doubles(plain) else json(plain))
}

json_column <- function(name, x) {
  stopifnot(is.null(dim(x)))
  json_object(c(name = json(name, auto_unbox = TRUE), vector_fields(x)))
}

# Many sets hold their row numbers as text, which only dplyr reveals; the outline notes that.
json_rows <- function(frame) {
  labels <- rownames(frame)
  if (identical(labels, as.character(seq_along(labels)))) return("null")
  json(if (all(grepl("^[1-9][0-9]{0,8}$", labels))) as.integer(labels) else labels)
}

kind_of <- function(x) {
  if (is.data.frame(x)) return("frame")
  if (is.ts(x)) return(if (is.matrix(x)) "mts" else "ts")
  if (is.table(x)) return("table")
  if (is.factor(x)) return("factor")
  if (is.object(x)) return(NA)
  if (is.list(x)) "list" else if (is.matrix(x)) "matrix" else if (is.array(x)) "array" else "vector"
}

json_set <- function(x) {
  kind <- kind_of(x)
  fields <- if (kind == "frame") {
    stopifnot(!anyDuplicated(names(x)))
    lost <- attr(x, "na.action")
    c(rows = json_rows(x), columns = json_array(unlist(Map(json_column, names(x), x))),
      omitted = if (length(lost)) json(list(as.vector(lost), names(lost))))
  } else if (kind == "list") {
    c(parts = json_object(vapply(x, json_set, "")))
  } else {
    c(vector_fields(x),
      names = if (is.null(dim(x)) && !is.null(names(x))) json(names(x)),
      dim = if (!is.null(dim(x))) json(dim(x)),
      dimnames = if (!is.null(dimnames(x))) json(unname(dimnames(x)), null = "null"),
      variables = if (!is.null(names(dimnames(x)))) json(names(dimnames(x))),
      tsp = if (is.ts(x)) json_doubles(tsp(x)))
  }
  json_object(c(kind = json(kind, auto_unbox = TRUE), fields))
}

class_of <- function(x) sub("double", "numeric", type_of(x))
json_outline <- function(x) {
  columns <- if (is.list(x)) {
    lapply(x, class_of)
  } else if (is.matrix(x) && !is.table(x)) {
    sapply(colnames(x), function(name) class_of(x), simplify = FALSE)
  }
  is_text <- is.data.frame(x) && is.character(attr(x, "row.names")) && !startsWith(json_rows(x), '["')
  json(c(if (is_text) list(text_rows = TRUE), list(type = if (!is.list(x)) class_of(x), named = !is.null(c(names(x), dimnames(x))),
            shape = I(if (is.null(dim(x))) length(x) else dim(x)), columns = if (length(columns)) columns)),
       auto_unbox = TRUE, null = "null")
}

write_text <- function(lines, connection) {
  writeLines(enc2utf8(lines), connection, useBytes = TRUE)
  close(connection)
}

licence <- function(package) {
  if (package == "datasets") return("GPL-2 | GPL-3")  # "Part of R"
  sub(" + file LICENSE", "", packageDescription(package)$License, fixed = TRUE)
}

unlink(target, recursive = TRUE)
catalogue <- outlines <- character()
for (package in names(wanted)) {
  dir.create(file.path(target, package), recursive = TRUE)
  index <- data(package = package)$results
  # An item reads "name", or "name (file)" where one file holds several objects.
  names <- sub(" .*", "", index[, "Item"])
  files <- sub(".*[(](.*)[)]", "\\1", index[, "Item"])
  stopifnot(wanted[[package]] %in% names)
  for (i in order(tolower(names), method = "radix")) {
    key <- paste0(package, "::", names[i])
    if (key %in% left_out || !is.null(wanted[[package]]) && !names[i] %in% wanted[[package]]) next
    found <- new.env()
    data(list = files[i], package = package, envir = found)
    set <- found[[names[i]]]
    kind <- kind_of(set)
    if (is.na(kind)) next
    # The kind keeps CO2 and co2 apart where file names ignore case.
    path <- file.path(target, package, paste0(names[i], ".", kind, ".json.gz"))
    stopifnot(!tolower(path) %in% tolower(dir(dirname(path), full.names = TRUE)))
    write_text(json_set(set), gzfile(path, "wb", compression = 9))
    entry <- c(names[i], index[i, "Title"], package, licence(package), kind, files[i])
    catalogue <- c(catalogue, json(unname(entry)))
    outlines[key] <- json_outline(set)
  }
}
write_text(c("[", paste(catalogue, collapse = ",\n"), "]"), file(file.path(target, "catalogue.json"), "wb"))
write_text(json_object(outlines, ",\n"), file(file.path(target, "columns.json"), "wb"))

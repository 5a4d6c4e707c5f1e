# Runs an R submission for `assay check`. docs/checking-code.md has the protocol.
# Its own environment keeps it safe from rm(list = ls()), and from functions of the same names.
local(envir = new.env(parent = baseenv()), {
  arguments <- commandArgs(trailingOnly = TRUE)
  requests <- file("stdin", "r")

  list_of <- function(entries) paste0("[", paste(entries, collapse = ","), "]")

  json <- function(value) {
    if (is.null(value)) return("null")
    if (is.data.frame(value) || isS4(value)) value <- as.matrix(value)
    if (is.list(value)) return(list_of(vapply(value, json, "")))
    if (is.numeric(value)) {
      entries <- sprintf("%.17g", as.double(value))
      entries[!is.finite(value)] <- '"NaN"'
    } else {
      text <- if (is.atomic(value)) as.character(value) else class(value)
      entries <- sprintf('"%s"', gsub('(["\\\\])', "\\\\\\1", gsub("[[:cntrl:]]", " ", text)))
    }
    if (!is.matrix(value) || length(value) == 0) return(list_of(entries))
    rows <- do.call(paste, c(unname(split(entries, col(value))), sep = ","))
    list_of(paste0("[", rows, "]"))
  }

  send <- function(kind, ...) {
    while (sink.number() > 0) sink()
    cat("\n", arguments[3], list_of(c(sprintf('"%s"', kind), ...)), "\n", sep = "")
    flush(stdout())
  }

  # A request holds only lists, numbers and Assay's own words, so it reads as R.
  receive <- function() {
    line <- readLines(requests, 1)
    if (length(line) == 0) quit("no")
    eval(str2lang(gsub("]", ")", gsub("[", "list(", line, fixed = TRUE), fixed = TRUE)))
  }

  native <- function(argument) {
    value <- argument[[2]]
    switch(argument[[1]],
      "function" = function(...) {
        send("callback", value, json(list(...)))
        as.double(unlist(receive()))
      },
      matrix = matrix(as.double(unlist(value)), nrow = length(value), byrow = TRUE),
      as.double(unlist(value))
    )
  }

  complain <- function(error) send("error", json(conditionMessage(error)))

  tryCatch(error = complain, {
    lines <- readLines(arguments[1], warn = FALSE)
    eval(parse(text = sub("^\xef\xbb\xbf", "", lines, useBytes = TRUE)), globalenv())
    submitted <- get0(arguments[2], globalenv(), mode = "function", inherits = FALSE)
    send("ready", tolower(!is.null(submitted)))
  })

  repeat {
    request <- receive()
    given <- lapply(request[[2]], native)
    tryCatch(error = complain, {
      answers <- lapply(seq_len(request[[1]]), function(i) do.call(submitted, given))
      send("return", json(answers))
    })
  }
})

# Real tables from R's packages, as JSON, with the errors of a straight line and of mgcv's curves when each third of the
# rows is predicted from the others. None of them was in view while the wizard's search was designed.
suppressMessages(library(mgcv))

peer_errors <- function(rows, is_yes_no) {
  x <- rows[-1]
  is_smooth <- vapply(x, function(v) is.numeric(v) && length(unique(v)) >= 15, NA)
  curves <- reformulate(ifelse(is_smooth, sprintf("s(%s, k = 5)", names(x)), names(x)), "y")
  plain <- if (is_yes_no) binomial() else gaussian()
  peers <- list(line = function(train) glm(y ~ ., plain, train), curves = function(train) gam(curves, plain, train, method = "REML"))
  if (!is_yes_no && min(rows$y) >= 0) {
    logged <- if (min(rows$y) > 0) Gamma("log") else quasipoisson()
    peers$logged <- function(train) gam(curves, logged, train, method = "REML")
  }
  fold <- (seq_len(nrow(rows)) - 1) %% 3
  vapply(peers, function(fit) {
    guess <- unsplit(lapply(0:2, function(k) c(predict(fit(rows[fold != k, ]), rows[fold == k, ], type = "response"))), fold)
    if (is_yes_no) -mean(dbinom(rows$y, 1, guess, log = TRUE)) else mean(abs(rows$y - guess))
  }, 0)
}

trial <- function(package, name, formula) {
  rows <- model.frame(formula, get(data(list = name, package = package)))
  names(rows)[1] <- "y"
  rows[] <- lapply(rows, function(v) if (is.numeric(v)) v else paste0("_", v))
  is_yes_no <- length(unique(rows$y)) == 2
  if (is_yes_no) rows$y <- +(rows$y == max(rows$y))
  errors <- suppressWarnings(peer_errors(rows, is_yes_no))
  list(name = name, isYesNo = is_yes_no, line = errors[["line"]], best = min(errors), header = names(rows), rows = unname(data.frame(rows)))
}

trials <- list(
  trial("MASS", "biopsy", class ~ V1 + V2 + V3 + V4 + V5 + V6 + V7 + V8 + V9),
  trial("MASS", "cats", Hwt ~ Sex + Bwt),
  trial("MASS", "epil", y ~ trt + base + age + period),
  trial("MASS", "whiteside", Gas ~ Insul + Temp),
  trial("AER", "CPSSW04", earnings ~ degree + gender + age),
  trial("AER", "Fatalities", fatal ~ pop + income + unemp + beertax + miles + spirits),
  trial("AER", "HealthInsurance", insurance ~ health + age + gender + married + selfemp + family + region + education),
  trial("AER", "Medicaid1986", visits ~ children + age + income + health1 + health2 + access + gender + school),
  trial("AER", "Municipalities", expenditures ~ revenues + grants),
  trial("AER", "ResumeNames", call ~ gender + ethnicity + quality + city + jobs + experience + honors + special),
  trial("carData", "Angell", moral ~ hetero + mobility),
  trial("carData", "Arrests", released ~ colour + age + sex + employed + citizen + checks),
  trial("carData", "Duncan", prestige ~ type + income + education),
  trial("carData", "Soils", Conduc ~ Contour + pH + N + Dens + Na),
  trial("datasets", "attenu", accel ~ mag + dist),
  trial("datasets", "faithful", eruptions ~ waiting)
)
cat(jsonlite::toJSON(trials, dataframe = "values", auto_unbox = TRUE, digits = NA))

"""The verbs as methods. Each is loaded when it is first used."""

from typing import TYPE_CHECKING

from regress.dispatch import Area

if TYPE_CHECKING:
    import regress as verbs
    from regress.inference import car_anova, model_terms
    from regress.plots import model_panels
    from regress.selection import search
    from regress.tables import tidy as tidying
    from regress.tables.modelsummary import report
else:
    model_terms = Area("regress.inference.model_terms")
    report = Area("regress.tables.modelsummary.report")
    tidying = Area("regress.tables.tidy")
    verbs, search = Area("regress"), Area("regress.selection.search")
    car_anova, model_panels = (
        Area("regress.inference.car_anova"),
        Area("regress.plots.model_panels"),
    )


class ModelVerbs:
    """Those of every model. One that rests on what a family lacks says so."""

    AIC = verbs.AIC
    Anova = car_anova.wald_table
    BIC = verbs.BIC
    abline = verbs.abline
    add1 = verbs.add1
    anova = verbs.anova
    augment = verbs.augment
    coef = verbs.coef
    coefci = verbs.coefci
    coeftest = verbs.coeftest
    compareCoefs = verbs.compareCoefs
    confidenceEllipse = verbs.confidenceEllipse
    confint = verbs.confint
    confint_default = verbs.confint_default
    deviance = verbs.deviance
    df_residual = verbs.df_residual
    dose_p = verbs.dose_p
    drop1 = verbs.drop1
    dummy_coef = verbs.dummy_coef
    emmeans = verbs.emmeans
    extractAIC = verbs.extractAIC
    fitted = verbs.fitted
    formula = verbs.formula
    glance = verbs.glance
    linearHypothesis = verbs.linearHypothesis
    logLik = verbs.logLik
    lrtest = verbs.lrtest
    model_frame = verbs.model_frame
    model_matrix = verbs.model_matrix
    na_action = verbs.na_action
    nobs = verbs.nobs
    predict = verbs.predict
    residuals = verbs.residuals
    sigma = verbs.sigma
    simulate = verbs.simulate
    step = verbs.step
    stepAIC = verbs.stepAIC
    sumary = verbs.sumary
    summary = verbs.summary
    terms_object = model_terms.terms_object
    tidy = tidying.tidy_model
    update = verbs.update
    vcov = verbs.vcov
    vif = verbs.vif
    waldtest = verbs.waldtest
    weights = verbs.weights

    _report = report.shared_report
    _search = search.by_refitting


class LeastSquaresVerbs:
    """Those that need the weights and the triangle of a least-squares step."""

    NeweyWest = verbs.NeweyWest
    avPlot = verbs.avPlot
    alias = verbs.alias
    avPlots = verbs.avPlots
    ceresPlots = verbs.ceresPlots
    cooks_distance = verbs.cooks_distance
    covratio = verbs.covratio
    crPlot = verbs.crPlot
    crPlots = verbs.crPlots
    dfbeta = verbs.dfbeta
    dfbetaPlots = verbs.dfbetaPlots
    dfbetas = verbs.dfbetas
    dfbetasPlots = verbs.dfbetasPlots
    dffits = verbs.dffits
    effects = verbs.effects
    hatvalues = verbs.hatvalues
    infIndexPlot = verbs.infIndexPlot
    influence = verbs.influence
    influenceIndexPlot = verbs.infIndexPlot
    influencePlot = verbs.influencePlot
    influence_measures = verbs.influence_measures
    lm_influence = verbs.lm_influence
    marginalModelPlots = verbs.marginalModelPlots
    mmps = verbs.marginalModelPlots
    outlierTest = verbs.outlierTest
    plot = model_panels.plot_model
    prplot = verbs.prplot
    residualPlot = verbs.residualPlot
    residualPlots = verbs.residualPlots
    rstandard = verbs.rstandard
    rstudent = verbs.rstudent
    sandwich = verbs.sandwich
    stdres = verbs.stdres
    studres = verbs.studres
    termplot = verbs.termplot
    vcovCL = verbs.vcovCL
    vcovHAC = verbs.vcovHAC
    vcovHC = verbs.vcovHC

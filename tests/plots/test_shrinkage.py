import numpy as np
import pytest

from regress import (
    RMSEP,
    RegressError,
    biplot,
    coef,
    coefplot,
    cv_glmnet,
    cv_lars,
    data,
    glmnet,
    lars,
    lines,
    lm_ridge,
    loess,
    loess_smooth,
    plot,
    plsr,
    prcomp,
    predict,
    scatter_smooth,
    screeplot,
    smooth_spline,
    validationplot,
)

mtcars = data("mtcars")
x, y = mtcars[["disp", "hp", "wt"]], mtcars["mpg"]
model = plsr("mpg ~ disp + hp + wt", data=mtcars, validation="LOO")


def curves(axes, length):
    return np.array([line.get_ydata() for line in axes.lines if len(line.get_ydata()) == length])


def test_a_path_has_a_curve_for_each_coefficient():
    fit = glmnet(x, y, nlambda=8)
    axes = plot(fit, label=True)
    np.testing.assert_allclose(curves(axes, len(fit["lambda"])), fit["beta"])
    np.testing.assert_allclose(axes.lines[0].get_xdata(), -np.log(fit["lambda"]))
    assert [text.get_text() for text in axes.texts] == ["1", "2", "3"]
    assert plot(fit, xvar="norm").get_xlabel() == "L1 Norm"
    ridge, path = lm_ridge("mpg ~ hp + wt", mtcars, lambda_=[0, 1, 5]), lars(x, y)
    np.testing.assert_allclose(curves(plot(ridge), 3), ridge["coef"])
    np.testing.assert_allclose(curves(plot(path), 4).T, coef(path).to_numpy() * path["normx"])


def test_cross_validation_marks_its_choices():
    found = cv_glmnet(x, y, foldid=np.arange(32) % 4, nlambda=9)
    rules = [line.get_xdata()[0] for line in plot(found, sign_lambda=1).lines[-2:]]
    np.testing.assert_allclose(np.exp(rules), [found["lambda.min"], found["lambda.1se"]])
    errors = cv_lars(x, y, K=3, plot_it=False)
    np.testing.assert_allclose(curves(plot(errors, se=False), 100), [errors["cv"]])


def test_regression_on_components():
    axes = validationplot(model, legendpos="topright")
    np.testing.assert_allclose(curves(axes, 4), RMSEP(model)["val"].values[:, 0])
    assert [text.get_text() for text in axes.get_legend().get_texts()] == ["CV", "adjCV"]
    np.testing.assert_allclose(curves(coefplot(model, ncomp=2), 3), [list(coef(model, 2))])
    assert plot(model, ncomp=2, line=True).get_title() == "mpg, 2 comps, validation"
    assert plot(model, "scores").get_xlabel() == "Comp 1 (93 %)"
    assert biplot(model).get_title() == "X scores and X loadings"
    np.testing.assert_allclose(curves(plot(model, "loadings"), 3).T, model["loadings"].iloc[:, :2])


def test_principal_components():
    found = prcomp(x, scale=True)
    places = {text.get_text(): text.xy for text in biplot(found, scale=0).texts}
    np.testing.assert_allclose(places["Valiant"], found["x"].loc["Valiant"].iloc[:2])
    np.testing.assert_allclose(np.divide(*places["hp"]), np.divide(*found["rotation"].iloc[1, :2]))
    np.testing.assert_allclose(curves(screeplot(found, type="lines"), 3), [found["sdev"] ** 2])


def test_smoothers():
    local, spline = loess("mpg ~ wt", mtcars), smooth_spline(mtcars["wt"], y, df=4)
    (curve,) = plot(local).lines
    np.testing.assert_allclose(curve.get_ydata(), predict(local, curve.get_xdata()))
    np.testing.assert_allclose(lines(spline).lines[-1].get_ydata(), spline["y"])
    (curve,) = scatter_smooth("mpg ~ wt", mtcars, lpars={"lwd": 2}).lines
    np.testing.assert_allclose(curve.get_ydata(), loess_smooth(mtcars["wt"], y)["y"])
    with pytest.raises(RegressError, match="one predictor"):
        plot(loess("mpg ~ wt + hp", mtcars))

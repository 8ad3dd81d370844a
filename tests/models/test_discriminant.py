import pickle

import numpy as np
import pytest

import regress as rg
from regress import RegressError, data, knn, lda, predict, qda
from regress.results.display import console_text

Smarket, iris, Auto, air = map(data, ["Smarket", "iris", "Auto", "airquality"])
FITS = {
    "market": lda("Direction ~ Lag1 + Lag2", data=Smarket, subset="Year < 2005"),
    "prior": lda("Species ~ .", data=iris, prior=[0.2, 0.3, 0.5]),
    "auto": lda("as.numeric(mpg > 22) ~ cylinders + weight + factor(origin)", data=Auto),
    "gaps": lda("Month ~ Ozone + Temp + Wind", data=air),
    "long": lda("Direction ~ Lag1 + Lag2 + Lag3 + Lag4 + Lag5 + Volume + Lag1:Lag2", data=Smarket),
    "quadratic": qda("Direction ~ Lag1 + Lag2", data=Smarket, subset="Year < 2005"),
    "three": qda("Species ~ .", data=iris),
}


@pytest.mark.parametrize("name", FITS)
def test_fits(r, name):
    r.assert_prints(name, FITS[name])
    r.assert_close(name, predict(FITS[name])["posterior"].head(6), rtol=1e-8)


def test_parts(r):
    r.assert_prints("summary", rg.summary(FITS["market"]))
    r.assert_prints("quadratic summary", rg.summary(FITS["three"]))
    r.assert_prints("spheres", FITS["quadratic"]["scaling"])
    r.assert_close("ldet", FITS["three"]["ldet"])


def test_new_rows(r):
    r.assert_prints("names", console_text(rg.names(FITS["market"])))
    r.assert_prints("new rows", predict(FITS["market"], Smarket.loc[[5, 1200]]))
    r.assert_prints("new gaps", predict(FITS["gaps"], air.loc[4:6]))
    r.assert_prints("new quadratic", predict(FITS["three"], iris.loc[[71, 134]]))


def test_neighbours_break_ties_as_r_does(r):
    rg.set_seed(1)
    x, origin = (
        Auto[["cylinders", "year", "acceleration"]].round().to_numpy(),
        Auto["origin"].to_numpy(),
    )
    r.assert_close("knn", [knn(x[::2], x[1::2], origin[::2], k).codes + 1 for k in (1, 2, 10)])
    early, late = Smarket[Smarket["Year"] < 2005], Smarket[Smarket["Year"] == 2005]
    lags = ["Lag1", "Lag2"]
    r.assert_close("near ties", knn(early[lags], late[lags], early["Direction"], 3).codes + 1)
    r.assert_close("stream", rg.runif(1))


def test_plots():
    assert [axes.get_xlabel() for axes in rg.plot(FITS["market"]).axes] == [
        "group Down",
        "group Up",
    ]
    assert rg.plot(FITS["prior"]).get_ylabel() == "LD2"


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        (lambda: lda("Species ~ .", iris, prior=[0.5, 0.5]), "add up to 1"),
        (lambda: lda("Species ~ 1", iris), "needs a predictor"),
        (lambda: lda("Species ~ as.numeric(Species)", iris), "constant within"),
        (lambda: qda("Species ~ .", iris.head(53)), "'versicolor'"),
        (lambda: knn(np.eye(2), np.eye(3), [1, 2]), "2 columns"),
        (lambda: knn(np.eye(2), np.eye(2), [1, None]), "no missing"),
    ],
)
def test_slips(slip, cause):
    with pytest.raises(RegressError, match=cause):
        slip()


def test_updates_and_copies():
    smaller = rg.update(FITS["long"], ". ~ Lag1 + Lag2", subset="Year < 2005")
    assert repr(pickle.loads(pickle.dumps(smaller))) == repr(FITS["market"])

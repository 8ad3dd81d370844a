# The public names. __init__.py reads this file, and loads each on its first use.
from regress.base.algebra import *
from regress.base.arrays import *
from regress.base.public import *
from regress.classical import *
from regress.design import *
from regress.diagnostics.influence import cooks_distance as cooks_distance
from regress.diagnostics.influence import covratio as covratio
from regress.diagnostics.influence import dfbeta as dfbeta
from regress.diagnostics.influence import dfbetas as dfbetas
from regress.diagnostics.influence import dffits as dffits
from regress.diagnostics.influence import hatvalues as hatvalues
from regress.diagnostics.influence import lm_influence as lm_influence
from regress.diagnostics.influence import rstandard as rstandard
from regress.diagnostics.influence import rstudent as rstudent
from regress.diagnostics.influence_measures import influence_measures as influence_measures
from regress.diagnostics.lowess import lowess as lowess
from regress.diagnostics.outlier_test import outlierTest as outlierTest
from regress.diagnostics.vcov_hc import vcovHC as vcovHC
from regress.diagnostics.vif import vif as vif
from regress.distributions import *
from regress.errors import ArgumentError as ArgumentError
from regress.errors import DataError as DataError
from regress.errors import FormulaError as FormulaError
from regress.errors import RegressError as RegressError
from regress.errors import RegressWarning as RegressWarning
from regress.fitting.model import Model as Model
from regress.grouping import *
from regress.inference.anova import anova as anova
from regress.inference.car_anova import Anova as Anova
from regress.inference.coeftest import coefci as coefci
from regress.inference.coeftest import coeftest as coeftest
from regress.inference.confint import confint as confint
from regress.inference.confint import confint_default as confint_default
from regress.inference.extractors import coef as coef
from regress.inference.extractors import coefficients as coefficients
from regress.inference.extractors import deviance as deviance
from regress.inference.extractors import df_residual as df_residual
from regress.inference.extractors import fitted as fitted
from regress.inference.extractors import fitted_values as fitted_values
from regress.inference.extractors import formula as formula
from regress.inference.extractors import nobs as nobs
from regress.inference.extractors import resid as resid
from regress.inference.extractors import residuals as residuals
from regress.inference.extractors import sigma as sigma
from regress.inference.extractors import vcov as vcov
from regress.inference.extractors import weights as weights
from regress.inference.linear_hypothesis import linearHypothesis as linearHypothesis
from regress.inference.loglik_aic import AIC as AIC
from regress.inference.loglik_aic import BIC as BIC
from regress.inference.loglik_aic import logLik as logLik
from regress.inference.lrtest import lrtest as lrtest
from regress.inference.model_matrix import contrasts as contrasts
from regress.inference.model_matrix import model_frame as model_frame
from regress.inference.model_matrix import model_matrix as model_matrix
from regress.inference.predict import predict as predict
from regress.inference.simulate import simulate as simulate
from regress.inference.summary import sumary as sumary
from regress.inference.summary import summary as summary
from regress.inference.update import update as update
from regress.loading import *
from regress.loading.bundled import data as data
from regress.marginal.emmeans import contrast as contrast
from regress.marginal.emmeans import emmeans as emmeans
from regress.marginal.emmeans import regrid as regrid
from regress.models.linear.aov import AovModel as AovModel
from regress.models.linear.aov import aov as aov
from regress.models.linear.aov import summary_lm as summary_lm
from regress.models.linear.bptest_ncvtest import bptest as bptest
from regress.models.linear.bptest_ncvtest import ncvTest as ncvTest
from regress.models.linear.dwtest import dwtest as dwtest
from regress.models.linear.lm import LinearModel as LinearModel
from regress.models.linear.lm import lm as lm
from regress.models.linear.model_tables import model_tables as model_tables
from regress.models.linear.resettest import resettest as resettest
from regress.models.linear.tukey_hsd import TukeyHSD as TukeyHSD
from regress.models.subsets.regsubsets import regsubsets as regsubsets
from regress.models.tidymodels import linear_reg as linear_reg
from regress.plots import *
from regress.porting import port as port
from regress.resampling import *
from regress.results import *
from regress.rng import *
from regress.selection.drop1_add1 import add1 as add1
from regress.selection.drop1_add1 import drop1 as drop1
from regress.selection.drop1_add1 import extractAIC as extractAIC
from regress.selection.step import step as step
from regress.settings import options as options
from regress.tables.augment import augment as augment
from regress.tables.glance import glance as glance
from regress.tables.reporting import kable as kable
from regress.tables.tidy import tidy as tidy

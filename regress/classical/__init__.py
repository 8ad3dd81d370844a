"""The classical tests of means, variances, ranks and counts, and their power."""

from regress.classical.acf_pacf_box import Box_test, acf, pacf
from regress.classical.binom_prop import binom_test, prop_test
from regress.classical.chisq import chisq_test, mcnemar_test
from regress.classical.correlation import cor_test
from regress.classical.fisher import fisher_test
from regress.classical.ks import ks_test
from regress.classical.means import oneway_test, t_test
from regress.classical.pairwise import pairwise_t_test
from regress.classical.power import power_anova_test, power_t_test
from regress.classical.ranks import kruskal_test, wilcox_test
from regress.classical.shapiro import shapiro_test
from regress.classical.variances import bartlett_test, leveneTest, var_test

__all__ = [
    "Box_test",
    "acf",
    "bartlett_test",
    "binom_test",
    "chisq_test",
    "cor_test",
    "fisher_test",
    "kruskal_test",
    "ks_test",
    "leveneTest",
    "mcnemar_test",
    "oneway_test",
    "pacf",
    "pairwise_t_test",
    "power_anova_test",
    "power_t_test",
    "prop_test",
    "shapiro_test",
    "t_test",
    "var_test",
    "wilcox_test",
]

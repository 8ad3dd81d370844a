"""The classical tests of means, variances, ranks and counts, and their power."""

from regress.classical.correlation import cor_test
from regress.classical.counts import chisq_test
from regress.classical.means import oneway_test, t_test
from regress.classical.pairwise import pairwise_t_test
from regress.classical.power import power_anova_test, power_t_test
from regress.classical.ranks import kruskal_test, wilcox_test
from regress.classical.shapiro import shapiro_test
from regress.classical.variances import bartlett_test, leveneTest, var_test

__all__ = [
    "bartlett_test",
    "chisq_test",
    "cor_test",
    "kruskal_test",
    "leveneTest",
    "oneway_test",
    "pairwise_t_test",
    "power_anova_test",
    "power_t_test",
    "shapiro_test",
    "t_test",
    "var_test",
    "wilcox_test",
]

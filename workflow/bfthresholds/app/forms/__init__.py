"""The three pages' forms. A field that has an option's name is passed to that option."""

from bfthresholds.app.forms.analyse import ANALYSE
from bfthresholds.app.forms.explore import EXPLORE
from bfthresholds.app.forms.plan import PLAN

FORMS = {"plan": PLAN, "analyse": ANALYSE, "explore": EXPLORE}

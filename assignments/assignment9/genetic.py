"""The steps of the genetic algorithm, and the ways in which they go wrong."""

from random import Random
from typing import Any

from assignments.assignment9 import slips
from assignments.common.functions import WRONG_RETURN_FORM, model_of, unpaired
from grader.messages import N_
from grader.misconceptions import Mistake, Model
from grader.problems.landscapes import DigitSum, Individual

Generation = list[Individual]


class Genetic(slips.Listing):
    path: list[Generation]

    def __init__(
        self, problem: DigitSum, population: Generation, count: int, mutation: float, rng: Random
    ) -> None:
        self.problem, self.count, self.mutation, self.rng = problem, count, mutation, rng
        self.path, self.length = [population], len(population[0])

    def run(self) -> Any:
        for _ in range(self.limit()):
            self.old = self.parents()
            self.weights = self.weigh()
            self.path.append(self.children())
        return self.answer()

    def limit(self) -> int:
        return self.count

    def parents(self) -> Generation:
        return self.path[-1]

    def weigh(self) -> list[float]:
        return list(map(self.problem.fitness, self.old))

    def children(self) -> Generation:
        return [self.child(self.select(), self.cut()) for _ in self.old]

    def child(self, parents: Generation, cut: int) -> Individual:
        genes = self.cross(parents[0], parents[1], cut)
        for place in self.places():
            genes[place] = self.gene(genes[place])
        return tuple(genes)

    def select(self) -> Generation:
        return self.rng.choices(self.old, self.weights, k=2)

    def cut(self) -> int:
        return self.rng.randrange(1, self.length)

    def cross(self, x: Individual, y: Individual, cut: int) -> list[int]:
        return [*x[:cut], *y[cut:]]

    def places(self) -> list[int]:
        return [self.rng.randrange(self.length)] if self.mutates() else []

    def mutates(self) -> bool:
        return self.rng.random() < self.mutation

    def gene(self, old: int) -> int:
        return self.rng.choice(self.problem.genes)


class OneMore(Genetic):
    def limit(self) -> int:
        return self.count + 1


class FromThePopulation(Genetic):
    def parents(self) -> Generation:
        return self.path[0]


class Evenly(Genetic):
    def weigh(self) -> list[float]:
        return [1] * len(self.old)


class Inversely(Genetic):
    def weigh(self) -> list[float]:
        return [1 / (it + 1e-9) for it in super().weigh()]


class WeighsOnce(Genetic):
    def weigh(self) -> list[float]:
        return list(map(self.problem.fitness, self.path[0]))


class FittestAlone(Genetic):
    def select(self) -> Generation:
        return [max(self.old, key=self.problem.fitness)] * 2


class NeverWithItself(Genetic):
    def select(self) -> Generation:
        x, y = range(len(self.old)), list(self.weights)
        y[first := self.rng.choices(x, y)[0]] = 0
        return [self.old[first], self.rng.choices(self.old, [it + 1e-9 for it in y])[0]]


class OnePair(Genetic):
    def children(self) -> Generation:
        parents = self.select()
        return [self.child(parents, self.cut()) for _ in self.old]


class TwoFromEachPair(Genetic):
    def children(self) -> Generation:
        draws = [(self.select(), self.cut()) for _ in self.old[::2]]
        twins = [self.child(pair[::way], cut) for pair, cut in draws for way in (1, -1)]
        return twins[: len(self.old)]


class KeepsFittest(Genetic):
    def children(self) -> Generation:
        return [max(self.old, key=self.problem.fitness), *super().children()[1:]]


class OneChildFewer(Genetic):
    def children(self) -> Generation:
        return super().children()[1:] or self.old


class CutsAtTheEnds(Genetic):
    def cut(self) -> int:
        return self.rng.randrange(self.length)


class CutsInTheMiddle(Genetic):
    def cut(self) -> int:
        return self.length // 2


class NeverCutsLast(Genetic):
    def cut(self) -> int:
        return self.rng.randrange(1, max(2, self.length - 1))


class CopiesX(Genetic):
    def cross(self, x: Individual, y: Individual, cut: int) -> list[int]:
        return list(x)


class GeneByGene(Genetic):
    def cross(self, x: Individual, y: Individual, cut: int) -> list[int]:
        return list(map(self.rng.choice, zip(x, y, strict=True)))


class EachGene(Genetic):
    def places(self) -> list[int]:
        return [place for place in range(self.length) if self.mutates()]


class NeverTheLastGene(Genetic):
    def places(self) -> list[int]:
        return [self.rng.randrange(self.length - 1)] if self.mutates() else []


class NeverMutates(Genetic):
    def mutates(self) -> bool:
        return False


class MutatesOtherwise(Genetic):
    def mutates(self) -> bool:
        return not super().mutates()


class AnotherGene(Genetic):
    def gene(self, old: int) -> int:
        return self.rng.choice([it for it in self.problem.genes if it != old])


class IndexForGene(Genetic):
    def gene(self, old: int) -> int:
        return self.rng.randrange(len(self.problem.genes))


class OneList(Genetic):
    def answer(self) -> Any:
        return self.path[-1:] * len(self.path)


FITNESS_IGNORED = Mistake(
    "fitness-ignored",
    N_("Fitter individuals are not chosen more often"),
    N_(
        "In step 1 an individual's chance is its share of the generation's total fitness. Without "
        "that, nothing makes the population improve."
    ),
)
PARENTS_DISTINCT = Mistake(
    "parents-distinct",
    N_("An individual is never paired with itself"),
    N_("Step 1 draws each parent from the whole generation, so both may be the same individual."),
)
CUT_AT_AN_END = Mistake(
    "cut-at-an-end",
    N_("The cut can fall at an end"),
    N_(
        "In step 2 each parent gives at least one gene. A cut before the first gene or after the "
        "last only copies a parent."
    ),
)
CUT_NOT_RANDOM = Mistake(
    "cut-not-random",
    N_("The cut is always in the same place"),
    N_(
        "Step 2 draws the cut afresh for each child. With a fixed cut, the genes on one side of "
        "it are never recombined."
    ),
)
CHILDREN_SHARE_DRAWS = Mistake(
    "children-share-draws",
    N_("The children of a generation share their parents or their cut"),
    N_(
        "Steps 1 and 2 draw afresh for every child, and a pair of parents has one child. Some "
        "books make two from each pair; this handout does not."
    ),
)
ELITISM = Mistake(
    "elitism",
    N_("The fittest individual survives"),
    N_(
        "In step 4 nobody survives: every member of the new generation is bred. Keeping the best "
        "is a common variant, but not this one."
    ),
)
MUTATES_EACH_GENE = Mistake(
    "mutates-each-gene",
    N_("Several genes of a child can mutate"),
    N_("Step 3 decides once for the whole child, and then changes one gene at most."),
    "corner",
)
NO_MUTATION = Mistake(
    "no-mutation",
    N_("No mutation reaches the next generation"),
    N_(
        "Step 3 is the only source of a gene that no parent has. The changed child is the one "
        "that joins the new generation."
    ),
)
POPULATION_NOT_REPLACED = Mistake(
    "population-not-replaced",
    N_("Parents come from an older generation"),
    N_(
        "In step 4 the children replace their parents, and the next children are bred from them "
        "alone."
    ),
)
GENERATIONS_OFF_BY_ONE = Mistake(
    "generations-off-by-one",
    N_("There is one generation too many or too few"),
    N_(
        "generations counts those that are bred. With the population that you are given, the list "
        "holds one more."
    ),
    on_paper=False,
)
FITNESS_INVERTED = Mistake(
    "fitness-inverted",
    N_("Less fit individuals are chosen more often"),
    N_("Unlike h, a higher fitness is better. In step 1 an individual's chance grows with it."),
    on_paper=False,
)
STALE_FITNESS = Mistake(
    "stale-fitness",
    N_("Parents are weighted by an older generation's fitness"),
    N_(
        "Step 1 uses the fitness of the individuals that it draws from. The weights must be "
        "worked out again for each generation."
    ),
    "corner",
    on_paper=False,
)
OTHER_SELECTION = Mistake(
    "other-selection",
    N_("Parents are chosen by rank, not in proportion to fitness"),
    N_(
        "Step 1 spins a roulette wheel on which every individual has its share. Taking the "
        "fittest, or the winner of a tournament, is another scheme."
    ),
    on_paper=False,
)
SIZE_CHANGES = Mistake(
    "size-changes",
    N_("A generation has the wrong size"),
    N_(
        "A new generation has exactly as many individuals as the old one: one child for each, and "
        "nobody else."
    ),
    on_paper=False,
)
CUT_RANGE_SHORT = Mistake(
    "cut-range-short",
    N_("One of the cuts is never drawn"),
    N_(
        "Step 2 draws from 1 to L − 1, both included. randrange leaves out its upper end, and "
        "randint does not."
    ),
    on_paper=False,
)
NO_CROSSOVER = Mistake(
    "no-crossover",
    N_("A child comes from one parent alone"),
    N_(
        "Steps 1 and 2 draw two parents, and join the head of one to the tail of the other. "
        "Without that, good genes from two individuals never meet."
    ),
    on_paper=False,
)
WRONG_CROSSOVER = Mistake(
    "wrong-crossover",
    N_("A child is not the head of x and the tail of y"),
    N_(
        "Step 2 makes one cut, at the same place in both parents. Each gene keeps its position, "
        "and the child keeps their length."
    ),
    on_paper=False,
)
MUTATION_RATE_MISUSED = Mistake(
    "mutation-rate-misused",
    N_("Children mutate at the wrong rate"),
    N_(
        "In step 3 a child mutates with a chance of mutation. A uniform draw falls below a number "
        "with just that chance."
    ),
    on_paper=False,
)
MUTATION_PLACE_BIASED = Mistake(
    "mutation-place-biased",
    N_("Some positions never mutate"),
    N_("Step 3 draws the position from all L of them, the first and the last included."),
    "corner",
    on_paper=False,
)
MUTATION_MUST_DIFFER = Mistake(
    "mutation-must-differ",
    N_("A mutation never draws the gene that was there"),
    N_("Step 3 draws from all of problem.genes, so a mutation may change nothing."),
    "corner",
    on_paper=False,
)
GENE_NOT_FROM_GENES = Mistake(
    "gene-not-from-genes",
    N_("A new gene is not drawn from problem.genes"),
    N_(
        "Step 3 draws one of the values in problem.genes. They need not begin at 0 or 1, or "
        "follow one another."
    ),
    on_paper=False,
)
HISTORY_OVERWRITTEN = Mistake(
    "history-overwritten",
    N_("Earlier generations are changed after they were listed"),
    N_(
        "A list that is filled again, or changed in place, also changes wherever it was stored. "
        "Each generation needs a list of its own."
    ),
    on_paper=False,
)


def model() -> Model:
    wrong = unpaired(
        slips.IGNORES_RNG(slips.OwnGenerator),
        FITNESS_IGNORED(Evenly),
        FITNESS_INVERTED(Inversely),
        STALE_FITNESS(WeighsOnce),
        OTHER_SELECTION(FittestAlone),
        PARENTS_DISTINCT(NeverWithItself),
        CUT_AT_AN_END(CutsAtTheEnds),
        CUT_NOT_RANDOM(CutsInTheMiddle),
        CUT_RANGE_SHORT(NeverCutsLast),
        NO_CROSSOVER(CopiesX),
        WRONG_CROSSOVER(GeneByGene),
        CHILDREN_SHARE_DRAWS(OnePair, TwoFromEachPair),
        ELITISM(KeepsFittest),
        SIZE_CHANGES(OneChildFewer),
        MUTATES_EACH_GENE(EachGene),
        NO_MUTATION(NeverMutates),
        MUTATION_RATE_MISUSED(MutatesOtherwise),
        MUTATION_PLACE_BIASED(NeverTheLastGene),
        MUTATION_MUST_DIFFER(AnotherGene),
        GENE_NOT_FROM_GENES(IndexForGene),
        POPULATION_NOT_REPLACED(FromThePopulation),
        GENERATIONS_OFF_BY_ONE(OneMore),
        HISTORY_OVERWRITTEN(OneList),
        slips.START_LEFT_OUT(slips.WithoutStart),
        WRONG_RETURN_FORM(slips.EndAlone),
    )
    return model_of("genetic", Genetic, wrong)

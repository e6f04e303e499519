"""Finds what moves a page's boxes from their places, by trying changes on the page itself."""

from __future__ import annotations

from collections.abc import Iterable

from centina_lab.features.comparison.findings import Change, Finding
from centina_lab.features.comparison.probe import Probe
from centina_lab.features.comparison.suspects import Lengths, Suspect

_MAX_ROUNDS = 12
_MAX_TRIALS = 1500
_MAX_MEASUREMENTS = 1_500_000
"""Each trial measures every mark, so a large page gets fewer trials."""
_BREAKS_IN_A_ROUND = 3


def _changes(suspects: Iterable[Suspect]) -> list[Change]:
    return [change for suspect in suspects for finding in suspect for change in finding.changes]


class Search:
    """Looks for the fewest changes that remove the most breaks, and leaves them made."""

    def __init__(self, probe: Probe) -> None:
        self.probe = probe
        self.trials_left = min(_MAX_TRIALS, _MAX_MEASUREMENTS // max(probe.marks, 1))

    async def _attempt(self, trials: list[list[Suspect]]) -> list[int]:
        self.trials_left -= len(trials)
        return await self.probe.attempt([_changes(each) for each in trials])

    async def _keep(self, suspect: Suspect) -> list[Finding]:
        [suspect[0].moved] = await self.probe.keep([_changes([suspect])])
        return suspect

    async def run(self, suspects: list[Suspect], lengths: Lengths | None) -> list[Finding]:
        """The findings that explain the breaks. Of suspects that do equally well, the earlier is chosen."""
        found: list[Finding] = []
        suspects = list(suspects)
        for _ in range(_MAX_ROUNDS):
            breaks = await self.probe.breaks()
            if not breaks or self.trials_left <= 0:
                break
            tried = suspects[: max(self.trials_left // 2, 1)]
            counts = await self._attempt([[each] for each in tried])
            if 0 not in counts and lengths:
                firsts = [
                    each for axis in (1, 0) for each in [b for b in breaks if b.axis == axis][:_BREAKS_IN_A_ROUND]
                ]
                guesses = _distinct(guess for each in firsts for guess in lengths.at(each))[: max(self.trials_left, 0)]
                counts += await self._attempt([[each] for each in guesses])
                tried += guesses
            chosen = await self._choose(tried, counts, len(breaks), suspects)
            if not chosen:
                break
            for suspect in chosen:
                found += await self._keep(suspect)
            suspects = [each for each in suspects if each not in chosen]
        return found

    async def _choose(self, tried: list[Suspect], counts: list[int], now: int, known: list[Suspect]) -> list[Suspect]:
        """The suspects to keep, given how many breaks each left."""
        helpful = sorted((each for each in zip(counts, tried, strict=True) if each[0] < now), key=lambda each: each[0])
        if helpful and helpful[0][0] == 0:
            return [helpful[0][1]]
        chosen: list[Suspect] = []
        left = now
        for count, suspect in helpful[: max(self.trials_left, 1)]:
            if chosen:
                # One that helps less after the others was making up for their fault, and must prove itself again.
                gain = now - count
                [count] = await self._attempt([[*chosen, suspect]])
                if left - count < gain:
                    continue
            chosen.append(suspect)
            left = count
            if not left:
                break
        together = await self._together(known)
        return together if together and (left or len(together) <= len(chosen)) else chosen

    async def _together(self, suspects: list[Suspect]) -> list[Suspect]:
        """Those that remove all breaks together, if there are such. `display: flex` and a `gap` work only so."""
        if not 1 < len(suspects) <= self.trials_left or await self._attempt([suspects]) != [0]:
            return []
        needed = list(suspects)
        for suspect in reversed(suspects):
            without = [each for each in needed if each is not suspect]
            if await self._attempt([without]) == [0]:
                needed = without
        return needed


def _distinct(suspects: Iterable[Suspect]) -> list[Suspect]:
    return list({repr(_changes([each])): each for each in suspects}.values())

"""The simulated reviews that a config calls for."""

from collections.abc import Mapping
from typing import Any

from tnb.core.errors import InputError, near_names
from tnb.features.encoders.model_files import can_embed
from tnb.study.workflow.own_files import OwnFiles


class ReviewPlan:
    def __init__(
        self, config: Mapping[str, Any], files: OwnFiles, corpora: Mapping[str, Any]
    ) -> None:
        self.settings = config.get("reviews", {})
        self._is_enabled = self.settings.get("enabled", False)
        wanted = self.settings["collections"] if self._is_enabled else {}
        self.collections = files.locate("reviews.collections", wanted)
        self._named = list(config["corpora"])
        self._corpora = [name for name, entry in corpora.items() if entry.get("benchmark")]

    def check(self) -> None:
        for job in ("sort", "count") if self._is_enabled else ():
            for name in set(self.settings[job]["corpora"]).difference(self._named):
                advice = near_names(name, self._named)
                raise InputError(f"reviews.{job}.corpora: {name!r} is unknown. {advice}")

    def jobs(self) -> list[str]:
        """Each is "job/corpus.method". A corpus that the benchmark leaves out is left out here."""
        if not self._is_enabled:
            return []
        ours = ["words", "embed"][: 1 + can_embed()]
        jobs = [f"search/{name}.{way}" for name in self.collections for way in ("u4", *ours)]
        for job in ("sort", "count"):
            names = (name for name in self.settings[job]["corpora"] if name in self._corpora)
            jobs += [f"{job}/{name}.{way}" for name in names for way in ours]
        return jobs + ["stop/made_up"] * bool(self.settings["stop_runs"])

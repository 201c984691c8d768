"""Whom a report and the software are credited to, and their title page and citation files."""

from collections.abc import Collection, Mapping
from typing import NamedTuple, cast

import yaml

from tnb import __version__
from tnb.study import BENCHMARK, OWN
from tnb.study.workflow.bibtex import bibtex_author, bibtex_entry, bibtex_text, bibtex_title
from tnb.study.workflow.config import read_yaml
from tnb.study.workflow.config_types import AuthorConfig, CitationConfig
from tnb.study.workflow.job_params import PrintedAuthor, TitlePage
from tnb.study.workflow.plan import Plan

# A mapping of the Citation File Format (CFF), version 1.2.0.
CffFields = dict[str, object]

_THE_PROJECT = AuthorConfig(name="The transductive-bayes project")
_ORCID_SITE = "https://orcid.org/"
_CFF_HEADER = "# The workflow writes this file. Edit the config's `citation`, and run it again.\n"
_CFF_MESSAGE = (
    "If you use this software or its report, please cite it, and the two works that it replicates."
)
_CFF_LINE_WIDTH = 90


class Credit(NamedTuple):
    """Who made a work, and where it is found."""

    authors: list[AuthorConfig]
    repository: str | None
    doi: str | None

    @classmethod
    def from_config(cls, section: CitationConfig) -> "Credit":
        """Return what a config's `citation` names, with the project as author if it names none."""
        return cls(
            authors=section.get("authors") or [_THE_PROJECT],
            repository=section.get("repository"),
            doi=section.get("doi"),
        )


class Report(NamedTuple):
    """A report that can be cited. Its `kind` is its key under `reports` in metadata.yaml."""

    kind: str
    credit: Credit
    title: str
    subtitle: str | None = None
    year: int | None = None

    @property
    def full_title(self) -> str:
        """The title, followed by a colon and the subtitle if there is one."""
        return f"{self.title}: {self.subtitle}" if self.subtitle else self.title


class Citation:
    """How to cite the report of one build, and the software that made it.

    The software and its article are one work, so a config that builds the article names the authors
    of both. For any other report, the config names that report's alone, and the software and its
    article keep those of config/config.yaml. No other report has the DOI that is given there.
    """

    def __init__(self, plan: Plan, build: str) -> None:
        self._metadata = read_yaml(plan.root / "workflow/report/metadata.yaml")
        named = plan.config.get("citation", {})
        shipped = plan.shipped_config.get("citation", {})
        if plan.has_article(build):
            self.article = self._report("article", _byline_of_article(named, shipped))
            self.report = self.article
        else:
            self.article = self._report("article", shipped)
            byline = _without_inherited(named, shipped, kept=_shared_keys(plan, build))
            self.report = self._report("benchmark" if build == BENCHMARK else "plain", byline)
            methods = _methods_reported_on(plan, build)
            if methods:
                report = self._report("own", byline)
                self.report = report._replace(title=report.title.format(methods=methods))

    @property
    def names_authors(self) -> bool:
        """Whether the report has authors of its own, and not the project for want of any."""
        return self.report.credit.authors != [_THE_PROJECT]

    @property
    def software_license(self) -> str:
        """The SPDX identifier of the software's licence."""
        return self._metadata["software"]["license"]

    def title_page(self) -> TitlePage:
        """Return what the head of the report's first page shows."""
        credit = self.report.credit
        return TitlePage(
            title=self.report.title,
            subtitle=self.report.subtitle,
            full_title=self.report.full_title,
            authors=[_printed_author(author) for author in credit.authors],
            repository=credit.repository,
            doi=credit.doi,
        )

    def cff(self) -> str:
        """Return the text of CITATION.cff: the software, with the report as the work to cite."""
        references = self._metadata["sources"]
        if self.report is not self.article:
            references = [_cff_report(self.article), *references]
        fields = {
            "cff-version": "1.2.0",
            "message": _CFF_MESSAGE,
            **self._metadata["software"],
            **_cff_credit(self.article.credit),
            "preferred-citation": _cff_report(self.report),
            "references": references,
        }
        text = yaml.safe_dump(fields, sort_keys=False, allow_unicode=True, width=_CFF_LINE_WIDTH)
        return _CFF_HEADER + text

    def bibtex(self) -> str:
        """Return the text of CITATION.bib: the software and its article, then any other report."""
        note = f"Software and report, version {__version__}"
        entries = [_bibtex_report("transductive_bayes", self.article, note)]
        if self.report is not self.article:
            key = f"transductive_bayes_{self.report.kind}_report"
            note = f"Made with transductive-bayes, version {__version__}"
            entries.append(_bibtex_report(key, self.report, note))
        return "\n".join(entries)

    def _report(self, kind: str, section: CitationConfig) -> Report:
        """Return a kind of report under its titles, credited as a config's `citation` says."""
        titles = self._metadata["reports"][kind]
        return Report(kind=kind, credit=Credit.from_config(section), **titles)


def _methods_reported_on(plan: Plan, build: str) -> str:
    """Return the titles of the user's methods that a report of `own` is about, or else ""."""
    jobs = plan.grids.jobs_of(build) if build == OWN else []
    names = dict.fromkeys(job.own_method for job in jobs if job.own_method)
    return ", ".join(plan.workspace.methods[name].label for name in names)


def _byline_of_article(named: CitationConfig, shipped: CitationConfig) -> CitationConfig:
    """Return the article's `citation`, less the shipped addresses if it has other authors."""
    has_shipped_authors = named.get("authors", []) == shipped.get("authors", [])
    return named if has_shipped_authors else _without_inherited(named, shipped)


def _shared_keys(plan: Plan, build: str) -> Collection[str]:
    """Return the keys of the shipped `citation` that also hold for a report besides the article."""
    if not plan.is_the_published_study:
        return ()
    return ("authors", "repository") if build == BENCHMARK else ("authors",)


def _without_inherited(
    named: CitationConfig, shipped: CitationConfig, kept: Collection[str] = ()
) -> CitationConfig:
    """Return a config's `citation` without the values that equal the shipped ones, unless `kept`.

    The study's authors did not make someone else's run, and its DOI does not lead there.
    """
    own = {key: value for key, value in named.items() if key in kept or value != shipped.get(key)}
    return cast(CitationConfig, own)


def _orcid_address(author: AuthorConfig) -> str | None:
    """Return the web address of an author's ORCID, or None if the config gives none."""
    return _ORCID_SITE + author["orcid"].removeprefix(_ORCID_SITE) if "orcid" in author else None


def _printed_author(author: AuthorConfig) -> PrintedAuthor:
    """Return an author as the title page shows them, with the given names first."""
    names = [author.get("name"), author.get("given_names"), author.get("family_names")]
    return PrintedAuthor(
        name=" ".join(filter(None, names)),
        is_group="name" in author,
        affiliation=author.get("affiliation"),
        orcid=_orcid_address(author),
    )


def _cff_report(report: Report) -> CffFields:
    """Return a report as a reference in CFF."""
    fields = {"type": "report", "title": report.full_title, "year": report.year}
    return _without_gaps(fields | _cff_credit(report.credit))


def _cff_credit(credit: Credit) -> CffFields:
    """Return the authors, version and addresses of a work in CFF."""
    return _without_gaps(
        {
            "authors": [_cff_author(author) for author in credit.authors],
            "version": __version__,
            "repository-code": credit.repository,
            "doi": credit.doi,
        }
    )


def _cff_author(author: AuthorConfig) -> CffFields:
    """Return an author as a person or an entity in CFF, whose keys have hyphens."""
    fields = {key.replace("_", "-"): value for key, value in author.items()}
    return _without_gaps(fields | {"orcid": _orcid_address(author)})


def _without_gaps(fields: Mapping[str, object]) -> dict[str, object]:
    """Return the fields whose value is not None."""
    return {key: value for key, value in fields.items() if value is not None}


def _bibtex_report(key: str, report: Report, note: str) -> str:
    """Return a report as an entry of BibTeX."""
    fields = {
        "author": " and ".join(map(bibtex_author, report.credit.authors)),
        "title": bibtex_title(report.full_title),
        "year": report.year,
        "note": bibtex_text(note),
        # Styles print these two verbatim, and the schema keeps braces out of them.
        "url": report.credit.repository,
        "doi": report.credit.doi,
    }
    return bibtex_entry(key, _without_gaps(fields))

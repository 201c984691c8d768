"""The metadata of an archive, which follows version 1.0 of the Workflow RO-Crate profile."""

import json
from collections.abc import Iterable, Mapping
from datetime import date

from rocrate.model import ContextEntity
from rocrate.rocrate import ROCrate

from tnb import __version__
from tnb.study.workflow.archive import RESULTS, SOFTWARE, STUDY
from tnb.study.workflow.archive.contents import Description
from tnb.study.workflow.job_params import PrintedAuthor

METADATA_FILE = "ro-crate-metadata.json"
_MAIN_WORKFLOW = f"{SOFTWARE}/Snakefile"
# The profile demands a licence, and this is its word for none.
_NO_LICENSE = "notspecified"
_SUMMARY = (
    "The config, code, pinned versions, draws and results of a comparison of classifiers, made "
    f"with transductive-bayes {__version__}. It holds the checksums of the data, and no data set. "
    "README.md says how to rebuild the tables."
)
_FOLDERS = {
    STUDY: "The config as it ran, and the code and files that it names",
    RESULTS: "The tables, figures, draws and report of the run",
    SOFTWARE: "The workflow and the package transductive-bayes",
}


def crate_metadata(
    names: Iterable[str], description: Description, snakemake_version: str, day: date
) -> str:
    """Return the text of ro-crate-metadata.json for a zip whose files have these names."""
    crate = ROCrate(version="1.1")
    crate.name = description["title"]
    crate.description = _SUMMARY
    crate.datePublished = day.isoformat()
    crate.license = description["license"] or _NO_LICENSE
    _add_credits(crate, description)

    crate.add_workflow(
        dest_path=_MAIN_WORKFLOW,
        main=True,
        lang="snakemake",
        lang_version=snakemake_version,
        properties={"name": "transductive-bayes", "version": __version__},
    )
    for folder, purpose in _FOLDERS.items():
        crate.add_dataset(dest_path=folder, properties={"name": folder, "description": purpose})
    for name in sorted(set(names) - {_MAIN_WORKFLOW}):
        crate.add_file(dest_path=name, properties={"name": name})
    # Without a licence of its own, a file would fall under the depositor's.
    for entity in crate.data_entities:
        if entity.id.startswith(f"{SOFTWARE}/") or entity.id == "rebuild.py":
            entity["license"] = description["software_license"]
    readme = crate.get("README.md")
    readme["about"] = crate.root_dataset
    readme["encodingFormat"] = "text/markdown"
    return json.dumps(crate.metadata.generate(), indent=2, sort_keys=True, ensure_ascii=False)


def _add_credits(crate: ROCrate, description: Description) -> None:
    """Give the crate the authors, DOI and repository that the config names, if any."""
    for number, author in enumerate(description["authors"], start=1):
        entity = ContextEntity(crate, author["orcid"] or f"#author-{number}", _properties(author))
        crate.root_dataset.append_to("author", crate.add(entity))
    if description["doi"]:
        crate.root_dataset["identifier"] = f"https://doi.org/{description['doi']}"
    if description["repository"]:
        crate.root_dataset["url"] = description["repository"]


def _properties(author: PrintedAuthor) -> Mapping[str, str]:
    """Return the type, name and any affiliation of an author."""
    properties = {"@type": "Organization" if author["is_group"] else "Person"}
    properties["name"] = author["name"]
    if author["affiliation"]:
        properties["affiliation"] = author["affiliation"]
    return properties

"""What the plan tells the job that writes an archive. It is plain data, like all parameters."""

from typing import TypedDict

from tnb.study.workflow.job_params import PrintedAuthor


class DataFile(TypedDict):
    """A file or folder of a data set, of which an archive holds only the checksum."""

    data_set: str
    name: str
    place: str | None  # where to put it in the unpacked archive, or None if the workflow gets it


class Description(TypedDict):
    """What an archive's metadata says about the work."""

    title: str
    authors: list[PrintedAuthor]
    license: str | None
    software_license: str
    repository: str | None
    doi: str | None


class Contents(TypedDict):
    """All that goes into an archive besides the build's own files."""

    target: str
    description: Description
    config_file: str  # its name in the zip
    tables_folder: str  # where a rebuild writes its tables, from the config's folder
    texts: dict[str, str]  # by the name in the zip
    copies: dict[str, str]  # the path of each file to copy, by its name in the zip
    copies_hash: str
    data: list[DataFile]  # in the order of the job's input `data`
    requirements: list[str]  # of the workflow and the user's code
    pins: dict[str, str]  # the lines of requirements.txt where Snakemake runs, by package
    unwanted_packages: list[str]  # those that would add methods which the run lacked

from tnb.study.workflow.startup import parse_command_line_config


def test_only_the_values_that_snakemake_leaves_as_strings_are_parsed():
    nested = {"count": "3", "share": "0.5", "on": "true", "names": ["all", "7", "[", "null"]}
    options = {"output": "007", "trials_per_job": "null", "save": "true", "nested": nested}
    assert parse_command_line_config(options) == {
        "trials_per_job": None,
        "save": True,
        "nested": {"count": 3, "share": 0.5, "on": True, "names": ["all", 7, "[", None]},
    }

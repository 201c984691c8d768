# The conda route. From the checkout: micromamba create -f environment.yml
name: transductive-bayes
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.14
  - chardet>=7.4,<8
  - joblib>=1.2
  - jsonschema>=4.18
  - lazy-loader>=0.4
  - llvmlite>=0.44
  - matplotlib-base>=3.10
  - numba>=0.61,<0.69
  - numpy>=2.0
  - packaging<26 # Snakemake requires this, and pip cannot replace conda's copy
  - pandas>=2.2.2
  - pip
  - platformdirs>=4
  - pooch>=1.8
  - pyyaml>=6.0
  - rapidfuzz>=3.10
  - regex>=2024.4
  - requests>=2.33
  - rich>=13.7
  - scikit-learn>=1.6
  - scipy>=1.13
  - seaborn-base>=0.13.2
  - threadpoolctl>=3.5
  - typer>=0.16
  - pip:
      - bib-dedupe>=0.11,<0.12
      - pystemmer>=3.0
      - rispy>=0.10,<0.11
      - rocrate>=0.14
      - scikit-posthocs>=0.12
      - snakemake[reports]>=9.20,<10
      - stop-words>=2018.7
      - typst>=0.15,<0.16
      - --editable .[embed,web]

# The jobs' libraries under --sdm conda. `tnb` itself comes from where Snakemake imported it.
# Those that decide results are pinned: a change to this file is what re-runs the jobs.
channels:
  - conda-forge
dependencies:
  - python=3.12
  - chardet==7.4.3
  - defusedxml>=0.7
  - joblib>=1.2
  - lazy-loader>=0.4
  - llvmlite==0.50.0
  - matplotlib-base==3.11.2
  - numba==0.68.0
  - numpy==2.5.4
  - openpyxl==3.1.5
  - packaging>=24
  - pandas==3.0.6
  - pip
  - pooch>=1.8
  - psutil>=5.9
  - pyyaml>=6.0
  - regex==2026.9.29
  - requests>=2.33
  - rich>=13.7
  - scikit-learn==1.9.1
  - scipy==1.18.1
  - seaborn-base==0.13.2
  - threadpoolctl>=3.5
  - pip:
      - huggingface-hub>=0.26
      - onnxruntime==1.32.0
      - platformdirs>=4
      - pyarrow==27.0.0
      - pystemmer==3.1.0
      - rispy==0.10.0
      - rocrate>=0.16
      - scikit-posthocs==0.20.0
      - stop-words==2025.11.4
      - tokenizers==0.23.3
      - typst==0.15.2

# conda env create -f environment.yml, from the top of the repository.
name: crossword
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9
  - chardet>=7.4
  - cloudpickle>=3
  - colorama>=0.4.6
  - dask-core>=2024.1
  - distributed>=2024.1
  - filelock>=3.12
  - hypothesis>=6.100
  - ipykernel>=6.17,!=7.0.0,!=7.0.1
  - ipywidgets>=7.7
  - jupyterlab>=4.2
  - loky>=3.4
  - matplotlib-base>=3.8
  - nbclient>=0.10
  - nbconvert-core>=7.16
  - nbval>=0.11
  - numba>=0.61
  - numpy>=1.26
  - platformdirs>=4
  - psutil>=5.9
  - pytest>=8
  - pytest-xdist>=3.5
  - pyyaml>=6
  - tqdm>=4.66
  - pip
  - pip:
      - copydetect>=0.5,<0.6 # conda-forge lacks it
      - -e .

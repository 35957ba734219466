# The tools of .ci/run, at the versions that it passes with.
channels:
  - conda-forge
dependencies:
  - actionlint=1.7.12
  - firefox=157.0
  - geckodriver=0.37.1
  - graphviz=14.1.2
  - groff=1.23.0
  - jq=1.8.2
  - nodejs=24
  - parallel=20260922
  - pip
  - python=3.13
  - shellcheck=0.11.0
  - pip:
      - flake8==7.5.0
      - selenium==4.51.0

# Copy into .gitlab-ci.yml, and set the variable CCFX_REPOSITORY to the git URL of your copy of ccfx.
ccfx:
  image: debian:12
  before_script:
    - apt-get update && apt-get install -y --no-install-recommends git ca-certificates
    - git clone --depth 1 "$CCFX_REPOSITORY" .ccfx
    - .ccfx/scripts/install-packages build
    - cmake -S .ccfx -B .ccfx/build && cmake --build .ccfx/build --parallel "$(nproc)"
    - cmake --install .ccfx/build
    - ccfx engine install
  script:
    # The first run writes the report, and the second decides the job and shows the findings in its log.
    - ccfx check --output-format gitlab -o gl-code-quality-report.json || [ $? = 1 ]
    - ccfx check
  artifacts:
    when: always
    reports:
      codequality: gl-code-quality-report.json

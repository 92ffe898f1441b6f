.PHONY: demo dist test test-programs test-tools lint lint-except-clippy bench

SHARED ?= ../shared
JOBS ?= 1
PYTHON_LINTERS = target/python-linters
PYTHON_TESTS = target/python-tests
SUITES = $(sort $(basename $(notdir $(patsubst %/main.rs,%,$(wildcard crates/*/tests/*.rs crates/*/tests/*/main.rs)))))
APP_SUITES = browser desktop

demo:
	@scripts/install-missing linker browser
	cargo build --release --locked --package deviate
	@cargo run --release --locked --quiet --package deviate -- demo

dist:
	@scripts/install-missing linker
	@scripts/build-archive

# The suites that drive apps share the cores out themselves, and do that best with many tests to choose from.
test: test-tools
	cargo test --workspace --locked --lib --bins $(addprefix --test ,$(filter-out $(APP_SUITES),$(SUITES)))
	cargo test --workspace --locked --doc
	cargo test --workspace --locked $(addprefix --test ,$(APP_SUITES)) -- --test-threads 32

test-programs:
	cargo test --workspace --locked --no-run

test-tools: node_modules/.package-lock.json $(PYTHON_TESTS)/installed
	@scripts/install-missing linker browser openssl chromedriver firefox xvfb java geckodriver desktop toolkits

lint: lint-except-clippy
	@scripts/install-missing linker clippy
	cargo clippy --workspace --all-targets --locked -- -D warnings

lint-except-clippy: node_modules/.package-lock.json $(PYTHON_LINTERS)/installed
	@scripts/install-missing shellcheck rustfmt
	cargo fmt --all --check
	npx --no-install eslint --max-warnings 0 .
	npx --no-install tsc --noEmit
	npx --no-install prettier --check --log-level warn "crates/**/*.js" "bench/*.js"
	shellcheck .ci/run scripts/* bench/keep-search
	$(PYTHON_LINTERS)/bin/ruff check --quiet
	$(PYTHON_LINTERS)/bin/ruff format --check --quiet
	$(PYTHON_LINTERS)/bin/mypy --strict --cache-dir target/mypy-cache bench

# Takes hours. PARTS="step reading" picks parts, and JOBS=2 runs two real apps side by side.
bench: bench/node_modules/.package-lock.json node_modules/.package-lock.json
	@scripts/install-missing linker headless-shell python chromedriver firefox java geckodriver desktop toolkits
	cargo build --release --locked --package deviate
	python3 -m bench "$(or $(CARGO_TARGET_DIR),target)/release/deviate" "$(SHARED)" --jobs $(JOBS) \
		$(if $(PARTS),--parts $(PARTS))

node_modules/.package-lock.json: package.json package-lock.json
bench/node_modules/.package-lock.json: bench/package.json bench/package-lock.json
node_modules/.package-lock.json bench/node_modules/.package-lock.json:
	@scripts/install-missing node
	cd $(dir $(@D)) && npm ci --no-audit --no-fund --loglevel error

$(PYTHON_LINTERS)/installed: bench/lint-requirements.txt
$(PYTHON_TESTS)/installed: crates/deviate/tests/requirements.txt
$(PYTHON_LINTERS)/installed $(PYTHON_TESTS)/installed:
	@scripts/install-missing python
	python3 -m venv --clear $(@D)
	$(@D)/bin/pip install --quiet --disable-pip-version-check --requirement $^
	touch $@

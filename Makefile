.PHONY: demo test lint

demo:
	@scripts/install-missing linker browser
	cargo build --release --locked --package deviate
	@cargo run --release --locked --quiet --package deviate -- demo

test:
	@scripts/install-missing linker browser
	cargo test --workspace --locked

lint: node_modules/.package-lock.json
	@scripts/install-missing linker shellcheck rustfmt clippy
	cargo fmt --all --check
	cargo clippy --workspace --all-targets --locked -- -D warnings
	npx --no-install eslint --max-warnings 0 .
	npx --no-install tsc --noEmit
	npx --no-install prettier --check --log-level warn "crates/**/*.js"
	shellcheck .ci/run scripts/*

node_modules/.package-lock.json: package.json package-lock.json
	@scripts/install-missing node
	npm ci --no-audit --no-fund --loglevel error

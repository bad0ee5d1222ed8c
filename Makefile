BINARY := bin/argocd-conformance

# Static, as the archives are. It also links much faster, since Kustomize's plugin support needs the C linker.
export CGO_ENABLED = 0

.PHONY: build run test test-kind test-existing test-browser lint matrix behaviours audit verdicts bench soak dist

# Every release that conda-forge has.
MEASURED = $$($(BINARY) releases | paste -sd, -)

build:
	go build -o $(BINARY) ./cmd/argocd-conformance

# The founding scenarios. ARGS takes further flags, such as ARGS='--argocd 3.1.9,3.4.3'.
run: build
	$(BINARY) run --label founding $(ARGS)

# Two packages at a time: each end-to-end test starts a control plane. Vetting is left to lint.
test:
	go test -p 2 -vet off -timeout 60m $(ARGS) ./...

# Without a registry: OFFLINE_KIND_ARGOCD=2.12.3,3.4.3 scripts/with-offline-kind make test-kind
test-kind:
	go test -p 1 -timeout 60m -tags kind ./internal/cluster/kind ./harness
	go test -timeout 180m -tags kind ./suites/parity -ginkgo.timeout 180m

# As the guest of a kind cluster that is set up for it. ARGS="-whole $PWD/out/existing" plays the whole catalogue by both ways to Git.
test-existing:
	scripts/with-offline-kind scripts/with-installed-argocd go test -count 1 -vet off -timeout 180m -tags kind ./suites/existing -ginkgo.timeout 180m $(ARGS)

test-browser:
	go test -vet off -tags browser ./internal/report/render

lint:
	go vet -tags kind,browser,audit ./...
	golangci-lint run --build-tags kind,browser,audit ./...
	actionlint .github/workflows/*.yml examples/github/*.yml
	shellcheck -x .ci/run scripts/dist scripts/gate scripts/*-nightly scripts/soak scripts/with-* internal/cluster/existing/relay.sh

# ARGS adds releases that conda-forge lacks, as in ARGS='--argocd 2.13.9,./dist/argocd'.
matrix: build
	$(BINARY) run --argocd $(MEASURED) --out out/matrix $(ARGS)

# The page is generated from a whole run on each of those releases.
behaviours: matrix
	$(BINARY) report out/matrix --behaviours docs/behaviours.md

# Shows, for each check of the catalogue, a run or a timeline in which it fails.
audit:
	go test -v -timeout 120m -tags audit -run TestEveryCheck ./internal/run/player

# Plays true and false claims ten times each, beside a busy loop for each core.
verdicts:
	go test -v -count 1 -timeout 60m ./suites/verdicts -args -repeat 10 -busy

# On a machine without Docker or a registry: make bench KIND=scripts/with-offline-kind
bench: build
	go run ./scripts/bench -binary $(BINARY) -kind-wrapper '$(KIND)' -only '$(ONLY)'

soak: build
	scripts/soak $(ARGS)

dist:
	scripts/dist

//go:build system

package system

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// publishScript runs as root. It makes a git repository of this tree, a release of it, and a module
// proxy from this machine's module cache. It then runs the script in $2 as an ordinary user.
//
// The user's build cache starts as links to a read-only view of root's, in which the release has
// just compiled the standard library and the dependencies with the same flags.
const publishScript = `
set -e
mkdir "$1/repository" "$1/proxy" "$1/compiled" "$1/cache" "$1/home"
tar -c --exclude=.git . | tar -x -C "$1/repository"
cd "$1/repository"
git init -q && git add -A && git -c user.name=test -c user.email=test@example.invalid commit -qm test && git tag v0.1.0
scripts/release v0.1.0 "$1/dist"
mount --bind -o ro "$(go env GOMODCACHE)/cache/download" "$1/proxy"
mount --bind -o ro "$(go env GOCACHE)" "$1/compiled"
cp -R --symbolic-link "$1"/compiled/?? "$1/cache"
chown -R -h 65534 "$1/repository" "$1/cache" "$1/home"
exec setpriv --reuid 65534 --regid 65534 --clear-groups env -i PATH="$(go env GOROOT)/bin:/usr/bin:/bin" HOME="$1/home" \
	CGO_ENABLED=0 GOPROXY="file://$1/proxy" GOSUMDB=off GOCACHE="$1/cache" \
	GOFLAGS="$(go env GOFLAGS) -trimpath -buildvcs=auto -modcacherw" bash -c "$2" bash "$1"
`

// installScript runs as an ordinary user, with an empty home and no network. It installs gorun from
// git and from the archive, and runs the README's program and a C program with each. The first gorun
// has to build libmpi. The second has it beside itself. Both C programs must outlive the
// gorun that linked them.
const installScript = `
set -e
module=github.com/gorun-mpi/mpi
try() {
	cp "$1/main.go" .
	go mod tidy
	"$2" --version
	"$2" -n 3 .
	"$2" bench latency -m 8:8 -i 10
}
try_c() {
	"$2" cc -o world "$1/repository/test/system/testdata/world.c"
	"$2" -n 2 ./world
}

git config --global url."file://$1/repository".insteadOf https://$module
export GOPRIVATE=$module
go install $module/cmd/gorun@latest
mkdir ~/from-git && cd ~/from-git && go mod init from-git
try "$1" ~/go/bin/gorun
try_c "$1" ~/go/bin/gorun
rm -r ~/.cache/gorun

git config --global --remove-section url."file://$1/repository"
unset GOPRIVATE
(cd "$1/dist" && sha256sum --check SHA256SUMS)
tar -xf "$1/dist/gorun-v0.1.0-linux-$(go env GOARCH).tar.gz" -C ~
mkdir ~/from-archive && cd ~/from-archive && go mod init from-archive
go mod edit -replace $module="$(echo ~/gorun-*/mpi)"
try "$1" ~/gorun-*/bin/gorun
try_c "$1" ~/gorun-*/bin/gorun
test ! -e ~/.cache/gorun

rm -r ~/gorun-* ~/go/bin/gorun
~/from-git/world
~/from-archive/world
`

func TestInstallAndRunTheProgramInTheREADME(t *testing.T) {
	dir := publicDir(t)
	readme, err := os.ReadFile("../../README.md")
	if err == nil {
		err = os.WriteFile(filepath.Join(dir, "main.go"), regexp.MustCompile("(?s)```go\n(.*?)```").FindSubmatch(readme)[1], 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
	out := runInBackground(t, "nice", "-n", "19", "unshare", "--mount", "--net", "bash", "-c", publishScript, "bash", dir, installScript)
	for _, phrase := range []string{
		"gorun v0.1.0 ", "rank 2 of 3: the ranks add up to 3", "# MPI Latency Test", ".tar.gz: OK",
		"rank 1 of 2 on gorun", "rank 0 of 1 on gorun",
	} {
		if strings.Count(out, phrase) != 2 {
			t.Errorf("want %q twice in:\n%s", phrase, out)
		}
	}
}

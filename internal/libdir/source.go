package libdir

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
)

const modulePath = "github.com/gorun-mpi/mpi"

// findSource returns the root of the module from which the gorun at self was built. That is
// recorded, if it still exists. Failing that, a released gorun has its source beside it or gets it by
// version, and any other must be in its checkout, or be run from there.
func findSource(recorded, self, release string) (string, error) {
	usable := func(dir string) bool { return dir != "" && isModule(dir) && isTrusted(dir, self) }
	if usable(recorded) {
		return recorded, nil
	}
	if dir := filepath.Join(self, "../../mpi"); release != "" && usable(dir) {
		return dir, nil
	}
	if version := cmp.Or(release, publishedVersion()); version != "" {
		return download(version)
	}
	for dir := filepath.Dir(self); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if usable(dir) {
			return dir, nil
		}
	}
	// This also finds a checkout that the current module names in a replace directive.
	out, _ := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", modulePath).Output()
	if dir := strings.TrimSpace(string(out)); usable(dir) {
		return dir, nil
	}
	return "", fmt.Errorf("this gorun cannot find its source, since that has moved or it was built with -trimpath: "+
		"run it inside its checkout, or run `go run ./scripts/buildlib %s` there", filepath.Join(self, "../../lib/gorun"))
}

// recordedSource returns where the module's root was when this program was built, or "" if -trimpath
// has left that out.
func recordedSource() string {
	if _, file, _, _ := runtime.Caller(0); filepath.IsAbs(file) {
		return filepath.Join(file, "../../..")
	}
	return ""
}

// isModule reports whether dir is the root of gorun's module.
func isModule(dir string) bool {
	text, _ := os.ReadFile(filepath.Join(dir, "go.mod"))
	return bytes.HasPrefix(text, []byte("module "+modulePath+"\n"))
}

// publishedVersion returns the version at which the go command downloaded this program's source, or
// "" if it was built in a checkout. Only a download has a checksum.
func publishedVersion() string {
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Path == modulePath && build.Main.Sum != "" {
		return build.Main.Version
	}
	return ""
}

// download returns the directory of a version in Go's module cache, and fetches it if need be.
func download(version string) (string, error) {
	cmd, err := goCommand("/", "mod", "download", "-json", modulePath+"@"+version) // outside any module
	if err != nil {
		return "", err
	}
	cmd.Stderr = os.Stderr
	out, runErr := cmd.Output()
	var module struct{ Dir, Error string }
	if err := json.Unmarshal(out, &module); err != nil || module.Dir == "" {
		return "", fmt.Errorf("downloading its source: %s: use the gorun of a whole release archive, which has the source",
			cmp.Or(module.Error, fmt.Sprint(cmp.Or(runErr, err))))
	}
	return module.Dir, nil
}

package agent

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/gorun-mpi/mpi/launcher/internal/agentproto"
)

// preloadSyntax has the characters that a path in LD_PRELOAD cannot contain: the dynamic linker
// splits the list at the first two, substitutes after the third, and has no way to quote them.
const preloadSyntax = " :$"

func canPreload(path string) bool { return !strings.ContainsAny(path, preloadSyntax) }

// preloadSettings returns the settings to add to env, so that a rank loads the library with the
// given files, of which the first is the one to preload.
func (s *spawner) preloadSettings(files []agentproto.Program, env []string) ([]string, error) {
	if len(files) == 0 {
		return nil, nil
	}
	library := files[0]
	if s.libraries[library.Path] == "" {
		dir, err := s.locateLibrary(files)
		if err != nil {
			return nil, fmt.Errorf("copying %s: %w", library.Base, err)
		}
		s.libraries[library.Path] = filepath.Join(dir, library.Base)
	}
	return []string{
		prepend(env, "LD_PRELOAD", s.libraries[library.Path]),
		// AddressSanitizer refuses to run behind any preloaded library, lest that hide malloc from it.
		prepend(env, "ASAN_OPTIONS", "verify_asan_link_order=0"),
	}, nil
}

// prepend returns a setting that puts item at the front of a list with ":" between its items.
func prepend(env []string, name, item string) string {
	setting := name + "=" + item
	for _, entry := range slices.Backward(env) {
		if list, ok := strings.CutPrefix(entry, name+"="); ok {
			return strings.TrimSuffix(setting+":"+list, ":")
		}
	}
	return setting
}

// locateLibrary returns a directory on this host that has the files. That is the one that they have
// on gorun's host, if it will do, and otherwise a new one with copies.
func (a *agent) locateLibrary(files []agentproto.Program) (string, error) {
	if !slices.ContainsFunc(files, needsCopy) {
		return filepath.Dir(files[0].Path), nil
	}
	dir, err := a.makeExecDir(canPreload)
	if err != nil {
		return "", fmt.Errorf("%w, and whose path has no space, colon or dollar sign", err)
	}
	for _, file := range files {
		if err := a.fetchFile(file, filepath.Join(dir, file.Base)); err != nil {
			return "", err
		}
	}
	return dir, nil
}

// needsCopy reports whether this host cannot load a library from the path that it has on gorun's.
func needsCopy(file agentproto.Program) bool {
	return !canPreload(file.Path) || unix.Access(file.Path, unix.X_OK) != nil ||
		file.Digest != nil && !hasDigest(file.Path, file.Digest)
}

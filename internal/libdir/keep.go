package libdir

import (
	"crypto/sha256"
	"debug/elf"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Keep returns a copy of a library directory that stays for good, for programs to be linked to. The
// original may go when the cache is cleaned or gorun is upgraded. Copies are among the user's data,
// and are named by their contents.
func Keep(dir string) (string, error) {
	files := []string{libraryFile, runtimeFile, headerFile}
	h := sha256.New()
	for _, name := range files {
		if err := hashFile(h, os.DirFS(dir), name); err != nil {
			return "", err
		}
	}
	parent, err := makeKeepDir()
	if err != nil {
		return "", fmt.Errorf("cannot keep a copy of libmpi: %w: set XDG_DATA_HOME to a lasting directory that you can write to", err)
	}
	kept := filepath.Join(parent, shortSum(h))
	return kept, create(kept, func(draft string) error {
		for _, name := range files {
			if err := copyFile(filepath.Join(draft, name), filepath.Join(dir, name), 0o755); err != nil {
				return err
			}
		}
		return addLink(draft)
	})
}

// makeKeepDir returns the directory that holds Keep's copies, and creates it if need be.
func makeKeepDir() (string, error) {
	data := os.Getenv("XDG_DATA_HOME")
	if !filepath.IsAbs(data) {
		home, err := os.UserHomeDir()
		if err != nil {
			return "", err
		}
		data = filepath.Join(home, ".local/share")
	}
	if strings.Contains(data, ":") {
		return "", errors.New(data + " has a colon, which a program's run path cannot have")
	}
	dir := filepath.Join(data, subdir)
	return dir, os.MkdirAll(dir, 0o755)
}

// LinkedBy reports whether an executable was linked to one of Keep's copies, by any user on any host.
// It also returns that directory, or "" if it is not here.
func LinkedBy(executable string) (dir string, linked bool) {
	file, err := elf.Open(executable)
	if err != nil {
		return "", false
	}
	defer func() { _ = file.Close() }()
	// Which of the two a linker writes depends on its age and its flags.
	newer, _ := file.DynString(elf.DT_RUNPATH)
	older, _ := file.DynString(elf.DT_RPATH)
	dirs := filepath.SplitList(strings.Join(slices.Concat(newer, older), ":"))
	i := slices.IndexFunc(dirs, func(dir string) bool { return strings.HasSuffix(filepath.Dir(dir), "/"+subdir) })
	if i >= 0 && isComplete(dirs[i]) {
		return dirs[i], true
	}
	return "", i >= 0
}

package launcher

import "testing"

func TestAppsShareAProgramOnlyIfTheirTagsAgree(t *testing.T) {
	tagged := App{Program: "sh", Tags: []string{"verbs"}}
	programs, err := findPrograms([]App{tagged, {Program: "sh"}, tagged})
	defer closePrograms(programs)
	if err != nil {
		t.Fatal(err)
	}
	if programs[0] == programs[1] {
		t.Error("apps with different tags got the same build")
	}
	if programs[0] != programs[2] {
		t.Error("apps with the same tags got two builds")
	}
}

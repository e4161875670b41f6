package testkit

import (
	"os"
	"slices"
	"strings"
	"testing"
)

// Promised holds what is offered now against a file of what has been promised, a line each.
// With THRONG_PROMISE set, it adds the new lines to the file. Nothing ever takes one out.
func Promised(t testing.TB, path string, offered []string) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	promised := strings.FieldsFunc(string(data), func(r rune) bool { return r == '\n' || r == '\r' })
	for _, line := range promised {
		if !slices.Contains(offered, line) {
			t.Errorf("a promise is broken: %s", line)
		}
	}
	added := slices.DeleteFunc(slices.Clone(offered), func(line string) bool { return slices.Contains(promised, line) })
	if len(added) == 0 {
		return
	} else if os.Getenv("THRONG_PROMISE") == "" {
		t.Fatalf("%s lacks these. If they are to be kept for good, run the test with THRONG_PROMISE=1:\n%s", path, strings.Join(added, "\n"))
	}
	all := slices.Compact(slices.Sorted(slices.Values(append(promised, added...))))
	if err := os.WriteFile(path, []byte(strings.Join(all, "\n")+"\n"), 0o666); err != nil {
		t.Fatal(err)
	}
}
